#pragma once

#include "core/data/matrix.h"

/// Cholesky factors and triangular inverses. Each reads only the lower half of its square input.
namespace alignscope {

/// Not finite if a diagonal entry is 0.
Matrix invertLower(const MatrixView &lower);

/// The lower triangular M with Mᵀ·M = A⁻¹: the inverse of A's Cholesky factor. It works in float32, so A must be
/// positive definite with a condition number below about 10⁵.
Matrix inverseCholeskyFactor(const MatrixView &a);

/// The X with A·X = B for a positive definite A, in float64, which copes with a kernel matrix. Throws Error if A is
/// singular even so.
Matrix solvePositive(const MatrixView &a, const MatrixView &b);

} // namespace alignscope
