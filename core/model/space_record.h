#pragma once

#include "core/data/embedding_set.h"
#include "core/data/side.h"

namespace alignscope {

/// What a map keeps of one side that it was fitted on, to match a later file's columns and to notice another space.
///
/// A row's closeness is its cosine to the nearest centre, less what that would be if the centres' signs were flipped in
/// random dimensions. Rows of another space have about none, even where both spaces lie along their principal axes.
struct SpaceRecord
{
    std::string name; ///< Of the file, without its folder.
    Index rows = 0; ///< 0 if nothing is known, as of an imported map or one of an earlier release.
    std::vector<std::string> dimensionNames = {};
    Matrix centres =
        {}; ///< Of clusters of the rows, with length 1. Empty if they could not tell this space from others.
    double leastCloseness = 0; ///< Rows with less, on average, are of another space.

    bool operator==(const SpaceRecord &) const = default;
};

using SpaceRecords = BySide<SpaceRecord>;

SpaceRecords recordSpaces(const EmbeddingSet &source, const EmbeddingSet &target);

/// For each of the `wanted` names its place among the `names`. Empty unless both are the same names.
Indices placesByName(const std::vector<std::string> &wanted, const std::vector<std::string> &names);
/// Column i of the result is column `places[i]`.
Matrix gatherColumns(const MatrixView &rows, const Indices &places);

/// How some rows compare with the side of a map that they are given for.
struct SpaceMatch
{
    Indices places; ///< For gatherColumns(). Empty if the columns are in the map's order.
    std::vector<std::string> warnings;
};

/// `name` is what messages call the rows. A wrong width is left to the caller. Throws Error if their `dimensionNames`
/// are only partly those of the record.
SpaceMatch matchSpace(const SpaceRecords &records, Side side, const std::string &name,
                      const std::vector<std::string> &dimensionNames, const MatrixView &rows);

/// Adds those warnings to the table. If the `rows`, which are the table's or stand for them, have their columns in
/// another order than the map's, the table gets them in that order, and it returns true.
bool conformTo(const SpaceRecords &records, Side side, const MatrixView &rows, VectorTable &table);

} // namespace alignscope
