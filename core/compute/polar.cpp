// The polar decomposition by the dynamically weighted Halley iteration (Nakatsukasa, Bai and Gygi 2010), in its
// Cholesky form. Each step moves all singular values toward 1, and is nearly all matrix products.

#include "core/compute/decompose.h"
#include "core/compute/householder.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/compute/triangular.h"

#include <bit>

namespace alignscope {
namespace {

/// The boldest step that float32 bears: its Cholesky factor has a condition number of about 1,000. It takes the
/// singular values above this bound to between 0.48 and 1, and multiplies smaller ones by up to 64.
constexpr double boldestBound = 0.008;
constexpr double boundAfterBoldest = 0.48;

/// X ← X·(a·I + b·G)·(I + c·G)⁻¹ with G = XᵀX, weighted for singular values from `bound` to 1.
Matrix halleyStep(const Matrix &x, Matrix gram, double bound)
{
    const double square = bound * bound;
    const double gamma = std::cbrt(4 * (1 - square) / (square * square));
    const double root = std::sqrt(1 + gamma);
    const double a = root + std::sqrt(8 - 4 * gamma + 8 * (2 - square) / (square * root)) / 2;
    const double b = (a - 1) * (a - 1) / 4;
    const double c = a + b - 1;

    gram *= static_cast<float>(c);
    gram.diagonal().array() += 1;
    gram = inverseCholeskyFactor(gram);
    gram = gramOfColumns(gram);
    gram *= static_cast<float>(a - b / c);
    gram.diagonal().array() += static_cast<float>(b / c);
    return product(x, gram);
}

/// ‖I − G‖₂, from below, by the power method.
float distanceFromIdentity(const Matrix &gram)
{
    // Enough for one singular value near 0 to stand out among thousands that a bold step has dealt with.
    const int steps = 2 * static_cast<int>(std::bit_width(static_cast<size_t>(gram.rows())));
    Vector probe(gram.rows());
    for (Index i = 0; i < probe.size(); ++i)
        probe[i] = static_cast<float>((i + 1) * 2654435761 % 1009) - 504.5F;
    float length = probe.norm();
    for (int step = 0; step < steps && length > 1e-6F; ++step) {
        probe /= length;
        probe -= Vector(gram * probe);
        length = probe.norm();
    }
    return length;
}

/// X·G^(−1/2), by its Taylor series to the second order in I − G.
Matrix polished(const Matrix &x, Matrix gram)
{
    gram.diagonal().array() -= 1;
    gram = 0.375F * gramOfRows(gram) - 0.5F * gram;
    gram.diagonal().array() += 1;
    return product(x, gram);
}

/// Of a matrix that is not wide.
Matrix polarFactor(Matrix x, WeakDirections weak)
{
    requireFinite(x);
    const float largest = x.cwiseAbs().maxCoeff();
    if (largest == 0)
        return Matrix::Identity(x.rows(), x.cols());
    x /= largest;
    Matrix gram = gramOfColumns(x);
    const float top = eigenvalueBound(gram);
    x /= std::sqrt(top);
    gram /= top;

    if (weak == WeakDirections::Shrink) {
        x = halleyStep(x, std::move(gram), boldestBound);
        x = halleyStep(x, gramOfColumns(x), boldestBound);
        return halleyStep(x, gramOfColumns(x), boundAfterBoldest);
    }
    for (int step = 0;; ++step) {
        const float distance = distanceFromIdentity(gram);
        // The second test cannot be misled, as the power method might be.
        if (distance < 0.02F && gram.diagonal().minCoeff() > 0.98F)
            return polished(x, std::move(gram));
        const bool stillWeak = distance > 0.85F;
        x = halleyStep(x, std::move(gram), stillWeak ? boldestBound : 0.97 * std::sqrt(1 - distance));
        // What has not grown by now is rounding error, or exactly 0. Noise gives those directions something to grow.
        if (stillWeak && step >= 3)
            x += (1e-5F / std::sqrt(static_cast<float>(x.rows()))) * fixedNoise(x.rows(), x.cols());
        gram = gramOfColumns(x);
    }
}

/// With fewer rows than dimensions, only the rows' own spans need a polar decomposition.
Matrix procrustesInSpans(const MatrixView &x, const MatrixView &y)
{
    const RowBasis ofX(x);
    const RowBasis ofY(y);
    const Matrix turn = nearestOrthogonal(productAtB(ofX.coordinates(), ofY.coordinates()));
    // W = Qxᵀ · [turn 0; 0 I] · Qy: what lies outside the one span goes outside the other, as it comes.
    Matrix middle = Matrix::Identity(x.cols(), y.cols());
    middle.topLeftCorner(turn.rows(), turn.cols()) = turn;
    middle = transposed(ofY.combine(middle));
    return transposed(ofX.combine(middle));
}

} // namespace

Matrix nearestOrthogonal(Matrix matrix, WeakDirections weak)
{
    if (matrix.rows() < matrix.cols())
        return transposed(polarFactor(transposed(matrix), weak));
    return polarFactor(std::move(matrix), weak);
}

Matrix procrustes(const MatrixView &x, const MatrixView &y)
{
    const bool fewRows = x.rows() > 0 && x.rows() < std::min(x.cols(), y.cols());
    return fewRows ? procrustesInSpans(x, y) : nearestOrthogonal(productAtB(x, y));
}

} // namespace alignscope
