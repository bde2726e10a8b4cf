#pragma once

#include "core/data/side.h"
#include "core/io/vectors/vector_files.h"
#include "core/model/chain.h"

namespace alignscope {

struct ApplyJob
{
    Chain chain;
    Index width = 0; ///< That the chain takes.
    Side side = Side::Source; ///< Of the input, for the message if it has another width.
    Path input;
    ReadOptions reading;
    Path output; ///< Its extension picks the format.
    bool keepColumns = false; ///< Write CSV or TSV with all columns. Parquet, JSON Lines and AnnData always are.
    std::string obsmKey = "X_aligned"; ///< The new entry of an AnnData output.
};

struct ApplyResult
{
    Index rows = 0;
    std::vector<std::string> warnings;
};

/// Maps a file's rows into another file, a block at a time. Every row keeps its place, so that an index by row number
/// stays right: one that cannot be mapped is written as zeros, but where the columns are kept a missing vector stays
/// missing. Only ReadOptions::lowerCase leaves rows out. Throws Error.
ApplyResult applyToFile(const ApplyJob &job);

} // namespace alignscope
