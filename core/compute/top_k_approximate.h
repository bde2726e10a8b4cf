#pragma once

#include "core/compute/top_k.h"

namespace alignscope {

constexpr Index approximateNeighbourCount = 10;

/// topKBothWays(a, b, approximateNeighbourCount) for rows of length 1, to a precision that is enough to train on, and
/// about four times as fast.
///
/// Scores come from int8 products, so they are off by a few thousandths. Each list is the best of 16 random buckets
/// that keep 3 entries each, which takes no branches, and costs about one list in 25 one of its lower entries. Where
/// rounding would blur the lists, as in few dimensions or among near duplicates, the answer is the exact one.
TwoWayNeighbours approximateNeighbours(const MatrixView &a, const MatrixView &b);

} // namespace alignscope
