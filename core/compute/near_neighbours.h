#pragma once

#include "core/compute/top_k.h"
#include "core/data/random.h"

#include <functional>

namespace alignscope {

/// A list of rows' numbers in each row.
using RowLists = decltype(Neighbours::rows);

/// The `count` numbers from `first`.
Indices rowRange(Index first, Index count);

/// Rows that are made when they are asked for, so that they need never all be in memory. `take` may be called on
/// several threads at once.
struct RowSource
{
    Index rows = 0;
    std::function<Matrix(const Indices &which)> take;

    /// The rows must outlive the result.
    static RowSource of(const MatrixView &rows);
    /// Calls body(first, block) for consecutive blocks of rows, in parallel.
    void forBlocks(const std::function<void(Index first, const Matrix &block)> &body) const;
};

/// The rows of each of `count` k-means cells, rising. The rows have length 1. Some cells may be empty.
std::vector<Indices> kMeansCells(const RowSource &rows, Index count, Random &random);

/// Up to this many candidates, nearNeighbours() is exact.
constexpr Index mostExactCandidates = 8000;

/// topK() for rows of length 1, in time that is nearly linear in the rows.
///
/// Of more than mostExactCandidates, a query sees only those that lie in or beside its own k-means cell. The scores are
/// exact, but some true neighbours are missed. Reports progress to the WorkScope.
Neighbours nearNeighbours(const RowSource &queries, const RowSource &candidates, Index k);

} // namespace alignscope
