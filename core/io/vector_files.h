#pragma once

#include "core/data/embedding_set.h"
#include "core/io/files.h"

#include <limits>

/// Reading and writing vectors in any of our formats.
namespace alignscope {

struct ReadOptions
{
    Index maxRows = std::numeric_limits<Index>::max();
    std::string encoding = {}; ///< Of text without a byte-order mark. Empty means UTF-8.
    Path labels = {}; ///< One label a line, for a file that has none. By default x.vocab beside x.npy.
};

/// The format is told by the content. Throws Error, naming the file and the line where there is one.
VectorTable readVectors(const Path &path, const ReadOptions &options = {});
EmbeddingSetPtr loadEmbeddings(const Path &path, const ReadOptions &options = {});

/// The file and those beside it that belong to it: x.npy has x.vocab.
std::vector<Path> withCompanions(const Path &path);

/// Throws Error if writeVectors() would refuse the path, or if it would overwrite one of `inputs`.
void checkVectorOutput(const Path &path, const std::vector<Path> &inputs);

/// The extension picks the format: .npy (with .vocab), or .vec and .txt for word2vec text.
void writeVectors(const Path &path, const std::vector<std::string> &labels, const MatrixView &vectors);

} // namespace alignscope
