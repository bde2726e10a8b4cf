#include "core/judge/group_fit.h"

#include "core/compute/decompose.h"
#include "core/compute/mmd.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/estimate/features.h"
#include "core/retrieve/spaces.h"

namespace alignscope {
namespace {

constexpr Index widestCloud = 32;

/// At length 1. In many dimensions all distances are alike, so only the leading ones are kept.
BySide<Matrix> narrowed(BySide<Matrix> clouds)
{
    if (clouds.target.cols() > widestCloud) {
        const Matrix axes = principalAxes(clouds.target, std::min(widestCloud, clouds.target.rows()), 1).vectors;
        for (const Side side : bothSides)
            clouds[side] = unitRows(product(clouds[side], axes));
    }
    return clouds;
}

BySide<Matrix> cloudsOf(const Candidate &candidate)
{
    BySide<Matrix> clouds;
    for (const Side side : bothSides)
        clouds[side] = candidate.directionsOf(side, evenlySpaced(candidate[side].trainingRows, probeRows));
    return narrowed(std::move(clouds));
}

GaussianKernel groupKernel(const Matrix &cloud)
{
    return {{std::sqrt(groupVariance * std::max(spreadOf(cloud), 1e-12))}};
}

GroupFit fitBetween(const BySide<Matrix> &clouds, const GaussianKernel &kernel)
{
    // The unbiased estimate varies as the centred kernel values do (Gretton et al. 2012, theorem 12).
    const Matrix few = gather(clouds.target, evenlySpaced(clouds.target.rows(), 150));
    Eigen::MatrixXd values(few.rows(), few.rows());
    for (Index i = 0; i < few.rows(); ++i) {
        for (Index j = 0; j <= i; ++j)
            values(i, j) = values(j, i) = kernel((few.row(i) - few.row(j)).squaredNorm());
    }
    values.diagonal().setConstant((values.sum() - values.trace()) / static_cast<double>(values.size() - values.rows()));
    values.colwise() -= values.rowwise().mean().eval();
    values.rowwise() -= values.colwise().mean().eval();
    const double inverseRows =
        1 / static_cast<double>(clouds.source.rows()) + 1 / static_cast<double>(clouds.target.rows());
    return {mmd(clouds.source, clouds.target, kernel, Estimator::Unbiased).value,
            inverseRows * std::sqrt(2 * values.array().square().mean()) + 1e-7};
}

/// At length 1, like the cloud's own rows.
Matrix gaussianLike(const Matrix &cloud, Random &random)
{
    const Matrix root = matrixPower(symmetricSpectrum(gramOfColumns(centred(cloud)) / cloud.rows()), 0.5);
    return unitRows(product(random.normalMatrix(probeRows, cloud.cols()), root).rowwise() + meanRow(cloud));
}

ShapeFit shapeFitOf(const BySide<Matrix> &clouds, Random &random)
{
    const GaussianKernel kernel = groupKernel(clouds.target);
    ShapeFit fit{fitBetween(clouds, kernel)};
    for (const Side side : bothSides)
        fit.shape += mmd(clouds[side], gaussianLike(clouds[side], random), kernel, Estimator::Unbiased).value / 2;
    return fit;
}

} // namespace

double GroupFit::logOdds() const
{
    return -3 * std::log(std::max(mmd, 0.0) + 4 * noise);
}

GroupFit groupFit(const Candidate &candidate)
{
    const BySide<Matrix> clouds = cloudsOf(candidate);
    return fitBetween(clouds, groupKernel(clouds.target));
}

double ShapeFit::misfit() const
{
    return std::max(0.0, between.mmd - 3 * between.noise) / std::max(shape, 5 * between.noise);
}

ShapeFit shapeFit(const Candidate &candidate, Random &random)
{
    return shapeFitOf(cloudsOf(candidate), random);
}

ShapeFit shapeFit(const BySide<MatrixView> &rows, Random &random)
{
    const Matrix target = gather(rows.target, evenlySpaced(rows.target.rows(), probeRows));
    Chain chain = principalComponents(target, widestCloud - 1, false);
    chain = followedBy(chain, lifting(transformed(target, chain)));
    return shapeFitOf({directions(gather(rows.source, evenlySpaced(rows.source.rows(), probeRows)), chain),
                       directions(target, chain)},
                      random);
}

} // namespace alignscope
