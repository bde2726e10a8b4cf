#include "core/compute/decompose.h"

#include "core/compute/householder.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/compute/triangular.h"
#include "core/data/error.h"

namespace alignscope {
namespace {

/// Products are formed in float32, so an eigenvalue below this share of the largest is rounding error.
constexpr double rankTolerance = 5e-7;

/// (A + ridge · mean eigenvalue · I)⁻¹ · B, with the pseudo-inverse where that is singular.
Matrix solveWithRidge(Matrix a, const Matrix &b, double ridge)
{
    requireFinite(a);
    const auto added = static_cast<float>(ridge * a.diagonal().cast<double>().mean());
    // Cholesky's method is far quicker, but needs a ridge that keeps the condition number low.
    if (added > 1e-4F * eigenvalueBound(a)) {
        a /= added;
        a.diagonal().array() += 1;
        const Matrix factor = inverseCholeskyFactor(a);
        return productAtB(factor, product(factor, b)) / added;
    }
    const Matrix axes = scaledAxes(symmetricSpectrum(a), -0.5, ridge);
    return product(axes, productAtB(axes, b));
}

/// The leading axes among the combinations of an orthonormal basis, one a row, given the covariance in that basis.
Spectrum axesWithin(const Matrix &basis, const Matrix &covariance, Index count)
{
    Spectrum inner = symmetricSpectrum(covariance, count);
    return Spectrum::fromRows(std::move(inner.values), productAtB(inner.vectors, basis));
}

/// Exact, for fewer rows than dimensions. Axes beyond the rows' span have the eigenvalue 0.
Spectrum axesInSpan(const MatrixView &rows, Index count)
{
    const RowBasis span(rows);
    const Spectrum inner = symmetricSpectrum(gramOfColumns(span.coordinates()), count);
    const Index found = inner.values.size();
    Matrix coefficients = Matrix::Identity(count, std::max(count, rows.rows()));
    coefficients.topLeftCorner(found, rows.rows()) = inner.vectors.transpose();
    Vector values = Vector::Zero(count);
    values.head(found) = inner.values;
    return Spectrum::fromRows(std::move(values), span.combine(coefficients));
}

/// Subspace iteration on `size` directions, a few more than `count`.
Spectrum axesByIteration(const MatrixView &rows, Index count, Index size, int passes)
{
    // Mixing the rows themselves is half a pass, and rotating the data rotates the result with them.
    Matrix basis = RowBasis(product(fixedNoise(size, rows.rows()), rows)).basis(size);
    const bool worthCovariance = rows.cols() < 3 * size * (passes + 1);
    const Matrix covariance = worthCovariance ? gramOfColumns(rows) : Matrix();
    const auto timesCovariance = [&] {
        return worthCovariance ? product(basis, covariance) : product(productABt(basis, rows), rows);
    };
    for (int pass = 0; pass < passes; ++pass)
        basis = RowBasis(timesCovariance()).basis(size);
    return axesWithin(
        basis, worthCovariance ? productABt(timesCovariance(), basis) : gramOfRows(productABt(basis, rows)), count);
}

} // namespace

void requireFinite(const MatrixView &matrix)
{
    WorkScope::current().checkpoint();
    // Unlike allFinite(), this vectorises: 0 · x is NaN for just the values that are not finite.
    for (Index row = 0; row < matrix.rows(); ++row) {
        if ((matrix.row(row) * 0).sum() != 0)
            throw Error("the numbers overflowed: the vectors are too large to use without normalising them");
    }
}

float eigenvalueBound(const MatrixView &symmetric)
{
    double squares = 0;
    float largestSum = 0;
    for (Index row = 0; row < symmetric.rows(); ++row) {
        squares += symmetric.row(row).cast<double>().squaredNorm();
        largestSum = std::max(largestSum, symmetric.row(row).cwiseAbs().sum());
    }
    return std::min(static_cast<float>(std::sqrt(squares)), largestSum);
}

Spectrum Spectrum::fromRows(Vector values, Matrix rows)
{
    for (Index row = 0; row < rows.rows(); ++row) {
        if (-rows.row(row).minCoeff() > rows.row(row).maxCoeff())
            rows.row(row) *= -1;
    }
    return {std::move(values), transposed(rows)};
}

Spectrum principalAxes(const MatrixView &rows, Index count, int passes)
{
    count = std::min(count, rows.cols());
    const Index size = count + 64;
    // Up to here, the exact method costs no more than iterating.
    const Index exactSize = std::max<Index>(2 * size, 512);
    Spectrum spectrum;
    if (rows.rows() > 0 && 3 * rows.rows() < 2 * rows.cols() && rows.rows() <= exactSize)
        spectrum = axesInSpan(rows, count);
    else if (rows.cols() <= exactSize || rows.rows() <= size)
        spectrum = symmetricSpectrum(gramOfColumns(rows), count);
    else
        spectrum = axesByIteration(rows, count, size, passes);
    spectrum.values /= static_cast<float>(std::max<Index>(rows.rows(), 1));
    return spectrum;
}

Matrix scaledAxes(const Spectrum &spectrum, double power, double ridge)
{
    const double floor = rankTolerance * spectrum.values[0];
    const double added = ridge * spectrum.values.mean();
    RowVector factors(spectrum.values.size());
    for (Index i = 0; i < factors.size(); ++i) {
        const double value = spectrum.values[i];
        factors[i] = value > floor ? static_cast<float>(std::pow(value + added, power)) : 0.0F;
    }
    return spectrum.vectors.array().rowwise() * factors.array();
}

Matrix matrixPower(const Spectrum &spectrum, double power, double ridge)
{
    return gramOfRows(scaledAxes(spectrum, power / 2, ridge));
}

Svd svd(const MatrixView &matrix)
{
    if (matrix.rows() < matrix.cols()) {
        Svd parts = svd(transposed(matrix));
        std::swap(parts.u, parts.v);
        return parts;
    }
    // A = Q·H with H = V·S·Vᵀ, so U = Q·V. Unlike AᵀA, H does not square the condition number.
    const Matrix turn = nearestOrthogonal(matrix);
    const Matrix stretch = productAtB(turn, matrix);
    Spectrum spectrum = symmetricSpectrum((stretch + transposed(stretch)) / 2);
    return {product(turn, spectrum.vectors), spectrum.values.cwiseMax(0), std::move(spectrum.vectors)};
}

Matrix inverse(const MatrixView &matrix)
{
    // A = L·Q, so A⁻¹ = (L⁻ᵀ·Q)ᵀ.
    const RowBasis factors(matrix);
    return transposed(factors.combine(transposed(invertLower(factors.coordinates()))));
}

Matrix leastSquares(const MatrixView &x, const MatrixView &y, double ridge)
{
    if (x.rows() < x.cols()) {
        // The dual form needs only the rows' Gram matrix, whose mean eigenvalue is larger by width / rows.
        const double share = static_cast<double>(x.rows()) / static_cast<double>(x.cols());
        return productAtB(x, solveWithRidge(gramOfRows(x), y, ridge * share));
    }
    return solveWithRidge(gramOfColumns(x), productAtB(x, y), ridge);
}

} // namespace alignscope
