#pragma once

#include "core/io/streams/files.h"
#include "core/retrieve/translations.h"

namespace alignscope {

/// Writes a table that reads back as a pair list: CSV if the extension says so, and otherwise separated by tabs.
/// If it is told for each entry whether the user `accepted` it, a column `status` says so, and those have confidence 1.
void writeDictionary(const Path &path, const std::vector<Translation> &entries, const EmbeddingSet &source,
                     const EmbeddingSet &target, const std::vector<bool> &accepted = {});

} // namespace alignscope
