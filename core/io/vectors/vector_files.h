#pragma once

#include "core/data/embedding_set.h"
#include "core/io/streams/files.h"

#include <functional>
#include <limits>
#include <optional>

namespace alignscope {

/// Reading vectors in any of our formats.
struct ReadOptions
{
    Index maxRows = std::numeric_limits<Index>::max();
    std::string encoding = {}; ///< Of text without a byte-order mark. Empty means UTF-8.
    Path labels = {}; ///< In place of the file's own, or of those beside it.
    std::string tensor = {}; ///< Which tensor or member, where there are several.
};

/// The file has several tensors or members that could be meant, or not the one that was named.
class ChoiceNeeded : public Error
{
public:
    ChoiceNeeded(const Error &error, std::vector<std::string> names) : Error(error), choices(std::move(names)) { }

    std::vector<std::string> choices;
};

/// The format is told by the content. Throws Error, naming the file and the line where there is one.
VectorTable readVectors(const Path &path, const ReadOptions &options = {});
EmbeddingSetPtr loadEmbeddings(const Path &path, const ReadOptions &options = {});

/// Hands the rows on in blocks, each with the number that the file promises in all, if it does. Returns a table
/// without rows, for the format and the warnings.
VectorTable streamVectors(const Path &path, const ReadOptions &options,
                          const std::function<void(const VectorTable &block, std::optional<Index> expected)> &onBlock);

/// The file, and those beside it that may hold its labels.
std::vector<Path> withCompanions(const Path &path);

} // namespace alignscope
