#pragma once

#include "core/data/embedding_set.h"
#include "core/io/streams/files.h"

namespace alignscope {

/// Throws Error unless writeAlignedSets() can write the rows of that many files there.
void checkAlignedOutput(const Path &output, size_t files, const std::vector<Path> &inputs);

/// The rows of several sets in one file, in the order of the sets and of their files' rows. `rows` and `partOfRow`
/// count through the sets. A table gets the labels, the column `part` and the sets' columns, and .npy is the bare
/// matrix. A row that a set left out has zeros. Throws Error.
void writeAlignedSets(const Path &output, const std::vector<EmbeddingSetPtr> &sets, Matrix rows,
                      const std::vector<std::string_view> &partOfRow);

} // namespace alignscope
