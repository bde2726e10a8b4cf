#pragma once

#include "core/data/embedding_set.h"
#include "core/io/vectors/vector_files.h"
#include "core/model/chain.h"

namespace alignscope {

struct Applied
{
    Index rows = 0;
    std::vector<std::string> warnings;
};

/// Maps a file's rows into another file, a block at a time. Every row keeps its place, so that an index by row number
/// stays right: one that cannot be mapped is written as zeros. `side` is for the message if the width is not `width`.
Applied applyToFile(const Chain &chain, Index width, std::string_view side, const Path &input,
                    const ReadOptions &options, const Path &output);

} // namespace alignscope
