#include "core/judge/group_fit.h"

#include "core/compute/decompose.h"
#include "core/compute/mmd.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/retrieve/partner_ranks.h"
#include "core/retrieve/spaces.h"

namespace alignscope {
namespace {

/// Both sides in the shared space. In many dimensions all distances are alike, so only the leading ones are kept.
BySide<Matrix> cloudsOf(const State &state)
{
    constexpr Index mostWidth = 32;
    const auto sample = [](const WorkingSide &side, const Chain &map) {
        return directions(gather(*side.working, evenlySpaced(side.trainingRows, probeRows)), map);
    };
    BySide<Matrix> clouds{sample(state.source, state.sourceMap), sample(state.target, state.targetMap)};
    if (clouds.target.cols() > mostWidth) {
        const Matrix axes = principalAxes(clouds.target, std::min(mostWidth, clouds.target.rows()), 1).vectors;
        for (const Side side : bothSides)
            clouds[side] = unitRows(product(clouds[side], axes));
    }
    return clouds;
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

} // namespace

double GroupFit::logOdds() const
{
    return -3 * std::log(std::max(mmd, 0.0) + 4 * noise);
}

GroupFit groupFit(const State &state)
{
    const BySide<Matrix> clouds = cloudsOf(state);
    return fitBetween(clouds, groupKernel(clouds.target));
}

double ShapeFit::misfit() const
{
    return std::max(0.0, between.mmd - 3 * between.noise) / std::max(shape, 5 * between.noise);
}

ShapeFit shapeFit(const State &state, Random &random)
{
    const BySide<Matrix> clouds = cloudsOf(state);
    const GaussianKernel kernel = groupKernel(clouds.target);
    ShapeFit fit{fitBetween(clouds, kernel)};
    for (const Side side : bothSides)
        fit.shape += mmd(clouds[side], gaussianLike(clouds[side], random), kernel, Estimator::Unbiased).value / 2;
    return fit;
}

Vector sharesBeforePartners(const State &state, const RowPairs &pairs)
{
    return sharesNearer(
        directions(gather(*state.source.working, sourceRows(pairs)), state.sourceMap),
        directions(gather(*state.target.working, targetRows(pairs)), state.targetMap),
        directions(gather(*state.target.working, evenlySpaced(state.target.trainingRows, probeRows)), state.targetMap));
}

double pairLogOdds(const State &state)
{
    if (state.pairs.empty())
        return 0;
    // The last are those that the user gave in answer to a question.
    const RowPairs pairs(state.pairs.end() - std::min<Index>(300, std::ssize(state.pairs)), state.pairs.end());
    return -(sharesBeforePartners(state, pairs).array() + 0.02F).log().sum();
}

} // namespace alignscope
