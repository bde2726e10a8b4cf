#pragma once

#include "core/data/matrix.h"

/// Decompositions of small (width × width) matrices.
/// Each throws Error if its input is not finite.
namespace alignscope {

/// A = vectors · diag(values) · vectorsᵀ, largest value first. Each column's largest entry is positive.
struct Spectrum
{
    Vector values;
    Matrix vectors;
};

Spectrum symmetricSpectrum(const MatrixView &symmetric);

/// The spectrum of rowsᵀ·rows / n: the principal axes, if the rows are centred.
Spectrum principalAxes(const MatrixView &rows);

/// (A + ridge · mean eigenvalue · I)^power for a positive semi-definite A. Directions of zero variance map to zero.
Matrix matrixPower(const Spectrum &spectrum, double power, double ridge = 0);

/// A = u · diag(values) · vᵀ, thin, largest value first.
struct Svd
{
    Matrix u;
    Vector values;
    Matrix v;
};

Svd svd(const MatrixView &matrix);

/// The X with A·X = B, for a positive definite A of any size.
Matrix solvePositive(const MatrixView &a, const MatrixView &b);

/// Of a square matrix. Not finite if it has none.
Matrix inverse(const MatrixView &matrix);

/// The nearest matrix with orthonormal rows or columns.
Matrix nearestOrthogonal(const MatrixView &matrix);

/// The orthogonal W that minimises ‖X·W − Y‖.
Matrix procrustes(const MatrixView &x, const MatrixView &y);

/// The W that minimises ‖X·W − Y‖² + λ‖W‖², where λ is `ridge` times the mean eigenvalue of XᵀX.
/// Where that leaves W open, the one of least norm.
Matrix leastSquares(const MatrixView &x, const MatrixView &y, double ridge = 0);

} // namespace alignscope
