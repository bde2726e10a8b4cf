#pragma once

#include "core/data/side.h"
#include "core/io/vectors/vector_files.h"
#include "core/model/mapping.h"
#include "core/model/settings.h"
#include "core/model/space_record.h"

namespace alignscope {

/// Which of a map's four chains is applied.
struct ApplySettings
{
    enum class Shared { No, Source, Target };

    Shared shared = Shared::No;
    bool reverse = false;

    void describe(OptionBinder &bind);

    /// Of the input. Throws OptionError if the two settings disagree on it.
    Side side() const;
    const Chain &chain(const Mapping &mapping) const;
    /// That the chain takes.
    Index width(const Mapping &mapping) const;
};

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
    SpaceRecords fittedOn = {}; ///< The map's.
    bool intoSharedSpace = false; ///< And not into the other side's own.
    /// What follows `chain` if rows take different ways. It gets a block, and its vectors so far.
    std::function<Matrix(const VectorTable &, const MatrixView &)> mapBlock = {};
};

struct ApplyResult
{
    Index rows = 0;
    std::vector<std::string> warnings;
    Index dimensions = 0;
};

/// Maps a file's rows into another file, a block at a time. Every row keeps its place, so that an index by row number
/// stays right: one that cannot be mapped is written as zeros, but where the columns are kept a missing vector stays
/// missing. Only ReadOptions::lowerCase leaves rows out. Columns are matched to the map's by their names. Throws Error.
ApplyResult applyToFile(const ApplyJob &job);

struct MappedRows
{
    Matrix rows;
    std::vector<std::string> warnings;
};

/// The same for rows in memory, which messages call `name`. Their `dimensionNames` may be empty.
MappedRows applyToRows(const Mapping &mapping, const ApplySettings &settings, const MatrixView &rows,
                       const std::string &name, const SpaceRecords &fittedOn = {},
                       const std::vector<std::string> &dimensionNames = {});

} // namespace alignscope
