#pragma once

#include "core/data/matrix.h"

/// Matrix products. Eigen's own would run on SSE2 in a portable build, so all large ones go through here, to oneDNN.
namespace alignscope {

/// A·B, threaded.
Matrix product(const MatrixView &a, const MatrixView &b);
/// A·Bᵀ, threaded.
Matrix productABt(const MatrixView &a, const MatrixView &b);
/// Aᵀ·B, threaded: the sum over rows of their outer products.
Matrix productAtB(const MatrixView &a, const MatrixView &b);

/// A·Aᵀ and Aᵀ·A, threaded. Being symmetric, large ones take about half the work of a product.
Matrix gramOfRows(const MatrixView &a);
Matrix gramOfColumns(const MatrixView &a);

} // namespace alignscope
