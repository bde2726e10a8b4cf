#include "core/estimate/regression.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"

namespace alignscope {
namespace {

Chain aboutMeans(const MatrixView &x, Matrix linear, const MatrixView &y)
{
    return {Transform::shift(-meanRow(x)), Transform::linear(std::move(linear)), Transform::shift(meanRow(y))};
}

} // namespace

Chain ridgeRegression(const MatrixView &x, const MatrixView &y)
{
    const Matrix inputs = centred(x);
    const Matrix outputs = centred(y);
    const Spectrum spectrum = principalAxes(inputs, std::min(x.rows(), x.cols()));
    const auto rows = static_cast<double>(x.rows());
    const Matrix cross = productAtB(product(inputs, spectrum.vectors), outputs) / rows;
    const Eigen::ArrayXd variances = spectrum.values.cast<double>().array().max(1e-7 * spectrum.values[0] + 1e-30);
    const Eigen::ArrayXd explained = cross.cast<double>().rowwise().squaredNorm().array() / variances;
    const double total = outputs.cast<double>().squaredNorm() / rows;

    double bestRidge = variances.sum();
    double least = std::numeric_limits<double>::infinity();
    for (int halvings = 0; halvings < 20; ++halvings) {
        const double ridge = std::ldexp(variances.sum(), -halvings);
        const Eigen::ArrayXd kept = variances / (variances + ridge);
        const double free = 1 - (kept.sum() + 1) / rows;
        // Near interpolation the estimate is a ratio of two rounding errors.
        if (free < 0.05)
            break;
        const double error = std::max(total - (explained * kept * (2 - kept)).sum(), 1e-6 * total) / (free * free);
        if (error < least) {
            least = error;
            bestRidge = ridge;
        }
    }
    const Vector factors = (variances + bestRidge).inverse().cast<float>();
    return aboutMeans(x, product(spectrum.vectors * factors.asDiagonal(), cross), y);
}

Chain residualRidge(const MatrixView &x, const MatrixView &y, double ridge)
{
    const double perColumn = ridge * static_cast<double>(x.cols()) / static_cast<double>(x.rows());
    Matrix linear = leastSquares(centred(x), centred(y - x), perColumn);
    linear.diagonal().array() += 1;
    return aboutMeans(x, std::move(linear), y);
}

Chain similarityTransform(const MatrixView &x, const MatrixView &y)
{
    const double scale = std::sqrt(spreadOf(y) / std::max(spreadOf(x), 1e-30));
    return aboutMeans(x, procrustes(centred(x), centred(y)) * scale, y);
}

} // namespace alignscope
