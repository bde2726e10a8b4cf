#pragma once

#include "core/compute/top_k_tile.h"

namespace alignscope {

/// Whether screening pays: the rows are wide, and there are enough of them to make up for rounding them first.
bool worthScreening(Index queries, Index candidates, Index width, Index k);

/// Offers to each query's list every candidate that could enter it, with its exact score.
///
/// Products of rows rounded to bytes are several times quicker. Each comes with a bound on its error, from the lengths
/// of what rounding took away, and only the few that might beat the list's last entry are worked out in float.
void scanScreened(const MatrixView &queries, const MatrixView &candidates, const Vector &bias, BestLists &lists);

} // namespace alignscope
