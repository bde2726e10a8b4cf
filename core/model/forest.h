#pragma once

#include "core/data/matrix.h"

namespace alignscope {

/// Decision trees as one matrix of four columns. Row 0 holds the widths of the input and of the output, and the number
/// of trees, whose roots are the next rows. A node is (column, threshold, row if x[column] <= threshold, row if not),
/// and a leaf is (−1, 0, its number, 0).

/// 0 unless the trees are whole, take `inputWidth`, and every path through them ends.
Index forestOutputWidth(const Matrix &nodes, Index inputWidth);

Matrix forestShares(const Matrix &nodes, const MatrixView &rows);

} // namespace alignscope
