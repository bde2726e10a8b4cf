#pragma once

#include "core/io/streams/files.h"
#include "core/retrieve/translations.h"

namespace alignscope {

/// Writes a table that reads back as a pair list: CSV if the extension says so, and otherwise separated by tabs.
void writeDictionary(const Path &path, const std::vector<Translation> &entries, const EmbeddingSet &source,
                     const EmbeddingSet &target);

} // namespace alignscope
