#pragma once

#include "core/compute/near_neighbours.h"

namespace alignscope {

/// For each row, the cluster that its neighbourhood settles into: as many rows as its list in `neighbours` has, the
/// most central first. A row's own neighbours are a noisy picture of its topic, and their centre is a better one.
///
/// The rows have length 1 and are in random order. The time is nearly linear in them. Reports progress to the
/// WorkScope.
RowLists clumpsAround(const RowSource &rows, const RowLists &neighbours, Random &random);

} // namespace alignscope
