#pragma once

#include "core/model/problem.h"

namespace alignscope {

/// The rows of one side that a fit works with: each vector once, and none that is wild.
struct PreparedSide
{
    EmbeddingSetPtr set;
    /// Of the training rows, most frequent first, and after them of any paired rows that are not among those.
    Indices rowsInSet;
    Index trainingRows = 0;
    RowGroups groups;
};

/// What every candidate of one fit starts from. It never changes. Pairs count the rows of `sides`.
struct PreparedData
{
    BySide<PreparedSide> sides;
    RowPairs pairs; ///< The user's.
    RowPairs weakPairs; ///< Rows that have only their group in common, coupled at random.
    RowPairs rejected; ///< In rising order.
    RowPairs unusedPairs; ///< The user's, if the run is not to learn from them. They still judge it.
    MappingPtr start; ///< The problem's.

    Index fewerRows() const { return std::min(sides.source.trainingRows, sides.target.trainingRows); }
};

} // namespace alignscope
