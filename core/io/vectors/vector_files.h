#pragma once

#include "core/data/embedding_set.h"
#include "core/io/tables/table_origin.h"
#include "core/io/vectors/read_options.h"

#include <functional>
#include <optional>

namespace alignscope {

/// The format is told by the content, and a folder is a language model's or has shards. Throws Error, naming the file
/// and the line where there is one.
VectorTable readVectors(const Path &path, const ReadOptions &options = {});
EmbeddingSetPtr loadEmbeddings(const Path &path, const ReadOptions &options = {});

/// A file's rows with each one's length in place of its vector. That is NaN or 0 for a row that cannot be used.
struct VectorLengths
{
    VectorTable table;
    Index dimensions = 0;
};

/// It holds only a block of the vectors at a time.
VectorLengths readVectorLengths(const Path &path, const ReadOptions &options);

/// Hands the rows on in blocks, each with its columns and with the number of rows that the file promises in all, if it
/// does. Returns a table without rows, for the format and the warnings.
VectorTable streamVectors(const Path &path, const ReadOptions &options,
                          const std::function<void(const VectorTable &block, std::optional<Index> expected)> &onBlock);

using RecordHandler =
    std::function<void(const VectorTable &block, const TableOrigin &origin, std::optional<Index> expected)>;

/// The same, with what it takes to write the file again. Without `wantsOrigin` that lacks its frames and batches.
VectorTable streamRecords(const Path &path, const ReadOptions &options, bool wantsOrigin, const RecordHandler &onBlock);

/// The file, and those beside it that may hold its labels. For a folder, the folder and its files.
std::vector<Path> withCompanions(const Path &path);

} // namespace alignscope
