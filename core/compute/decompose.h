#pragma once

#include "core/data/matrix.h"

#include <limits>

/// Decompositions. They run on all threads of the WorkScope and stop between blocks. Each throws Error if its input is
/// not finite.
namespace alignscope {

constexpr Index allComponents = std::numeric_limits<Index>::max();

/// Eigenvalues, largest first, and an eigenvector in each column. Each column's largest entry is positive.
struct Spectrum
{
    Vector values;
    Matrix vectors;

    /// From eigenvectors of either sign, one a row.
    static Spectrum fromRows(Vector values, Matrix rows);
};

/// The `count` largest eigenvalues. Only the lower half of the matrix is read.
Spectrum symmetricSpectrum(const MatrixView &symmetric, Index count = allComponents);

/// The `count` leading eigenvalues of rowsᵀ·rows / n: the principal axes, if the rows are centred. The cost follows
/// the smallest of the rows, the dimensions and `count`.
///
/// A few of many come from `passes` of randomised subspace iteration (Halko, Martinsson and Tropp 2011). Where the
/// spectrum is nearly flat around the last axes, those are then only nearly the leading ones.
Spectrum principalAxes(const MatrixView &rows, Index count = allComponents, int passes = 4);

/// Each eigenvector times (its eigenvalue + ridge · the mean eigenvalue)^power, or times 0 if its eigenvalue is no more
/// than rounding error.
Matrix scaledAxes(const Spectrum &spectrum, double power, double ridge = 0);
/// The same as one matrix: (A + ridge · mean eigenvalue · I)^power for a positive semi-definite A.
Matrix matrixPower(const Spectrum &spectrum, double power, double ridge = 0);

/// A = u · diag(values) · vᵀ, thin, largest value first.
struct Svd
{
    Matrix u;
    Vector values;
    Matrix v;
};

Svd svd(const MatrixView &matrix);

/// Of a square matrix. Not finite if it has none, or is not finite itself.
Matrix inverse(const MatrixView &matrix);

/// What becomes of singular values below about 10⁻⁴ of the largest.
enum class WeakDirections {
    Keep, ///< They become 1, like the others.
    Shrink, ///< They stay below 1, and 0 stays 0. The others come within 1% of 1, in about half the time.
};

/// The nearest matrix with orthonormal rows or columns: the polar factor, U·Vᵀ of the SVD.
Matrix nearestOrthogonal(Matrix matrix, WeakDirections weak = WeakDirections::Keep);

/// The orthogonal W that minimises ‖X·W − Y‖.
Matrix procrustes(const MatrixView &x, const MatrixView &y);

/// The W that minimises ‖X·W − Y‖² + λ‖W‖², where λ is `ridge` times the mean eigenvalue of XᵀX.
/// Where that leaves W open, the one of least norm.
Matrix leastSquares(const MatrixView &x, const MatrixView &y, double ridge = 0);

/// No eigenvalue of the symmetric matrix is larger.
float eigenvalueBound(const MatrixView &symmetric);
void requireFinite(const MatrixView &matrix);

} // namespace alignscope
