#include "core/estimate/features.h"

#include "core/compute/decompose.h"
#include "core/compute/kernel.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"

namespace alignscope {
namespace {

/// More follow a finer bend, at a cost that grows with their cube.
constexpr Index kernelCentres = 400;
/// Distances between rows hardly change beyond so many components.
constexpr Index componentsForKernel = 128;

/// How many eigenvalues are more than rounding error, and at least one.
Index rankOf(const Spectrum &spectrum)
{
    return std::max<Index>(1, (spectrum.values.array() > 1e-6F * spectrum.values[0]).count());
}

} // namespace

Chain principalComponents(const MatrixView &rows, Index count, bool standardised)
{
    Matrix centredRows = centred(rows);
    const Eigen::ArrayXd spreads = centredRows.cast<double>().colwise().norm() / std::sqrt(rows.rows());
    const double widest = std::max(spreads.maxCoeff(), 1e-30);
    Vector factors = Vector::Constant(rows.cols(), static_cast<float>(1 / widest));
    // A column that is constant but for rounding stays small.
    if (standardised)
        factors = (spreads > 1e-7 * widest).select(spreads.inverse(), 0).cast<float>();
    centredRows *= factors.asDiagonal();
    const Spectrum spectrum = principalAxes(centredRows, std::min(count, rows.rows()), 2);
    const Index rank = rankOf(spectrum);
    const float size = std::sqrt(std::max(spectrum.values.head(rank).sum(), 1e-30F));
    return {Transform::shift(-meanRow(rows)),
            Transform::linear(factors.asDiagonal() * (spectrum.vectors.leftCols(rank) / std::max(size, 1e-3F)))};
}

Chain kernelComponents(const MatrixView &rows, Index count, bool standardised)
{
    Chain chain = principalComponents(rows, componentsForKernel, standardised);
    Matrix centres = transformed(gather(rows, evenlySpaced(rows.rows(), kernelCentres)), chain);
    const auto factor = static_cast<float>(1 / medianDistance(centres, centres));
    chain.back().values *= factor;
    centres *= factor;
    chain.push_back({Transform::Kind::Gaussian, centres});

    Matrix gram = centred(transformed(centres, {chain.back()}));
    gram.colwise() -= Vector(gram.rowwise().mean());
    const Spectrum spectrum = symmetricSpectrum(gram, count);
    chain.push_back(Transform::linear(scaledAxes(spectrum, -0.5).leftCols(rankOf(spectrum))));
    const Matrix components = transformed(gather(rows, evenlySpaced(rows.rows(), 5 * kernelCentres)), chain);
    const auto size = static_cast<float>(std::sqrt(std::max(spreadOf(components), 1e-12)));
    chain.back().values /= size;
    chain.push_back(Transform::shift(-meanRow(components) / size));
    return chain;
}

Chain lifting(const MatrixView &rows, float height)
{
    const RowVector mean = meanRow(rows);
    const auto radius =
        static_cast<float>(std::max((rows.rowwise() - mean).cast<double>().norm() / std::sqrt(rows.rows()), 1e-30));
    return {Transform::shift(-mean), Transform::linear(Matrix::Identity(rows.cols(), rows.cols() + 1) / radius),
            Transform::shift(height * RowVector::Unit(rows.cols() + 1, rows.cols()))};
}

} // namespace alignscope
