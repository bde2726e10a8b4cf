#include "core/judge/overlap.h"

#include "core/compute/rows.h"
#include "core/judge/group_fit.h"
#include "core/learn/field.h"

#include <algorithm>

namespace alignscope {
namespace {

constexpr Index densityRows = 1500;

Matrix someOf(const MatrixView &rows, Index count)
{
    return gather(rows, evenlySpaced(rows.rows(), count));
}

} // namespace

Eigen::ArrayXf imbalanceAt(const MatrixView &rows, const MatrixView &own, const MatrixView &others, double variance)
{
    const RowVector centre = meanRow(rows);
    const auto logDensity = [&](const MatrixView &pivots) {
        return kernelMeans(rows.rowwise() - centre, someOf(pivots, densityRows).rowwise() - centre, variance)
            .logDensity;
    };
    return ((logDensity(own) - logDensity(others)) / 2).tanh();
}

Eigen::ArrayXf imbalanceWithin(const MatrixView &own, const MatrixView &others, double variance)
{
    if (others.rows() == 0)
        return Eigen::ArrayXf::Ones(own.rows());
    return ((kernelMeans(own, own, variance, {true}).logDensity
             - kernelMeans(own, someOf(others, 2 * densityRows), variance).logDensity)
            / 2)
        .tanh();
}

bool hasCounterpart(float imbalance)
{
    return imbalance < (1 - leastCounterpart) / (1 + leastCounterpart);
}

double shareWithCounterpart(const Eigen::ArrayXf &imbalances)
{
    return static_cast<double>(std::count_if(imbalances.begin(), imbalances.end(), hasCounterpart))
        / static_cast<double>(std::max<Index>(imbalances.size(), 1));
}

Eigen::ArrayXf Overlap::ofBothSides() const
{
    Eigen::ArrayXf both(imbalances.source.size() + imbalances.target.size());
    both << imbalances.source, imbalances.target;
    return both;
}

double Overlap::shared() const
{
    return std::max(shareWithCounterpart(imbalances.source), shareWithCounterpart(imbalances.target));
}

Overlap overlapOf(const BySide<MatrixView> &heldOut, const BySide<MatrixView> &training, double variance)
{
    Overlap overlap;
    for (const Side side : bothSides)
        overlap.imbalances[side] = imbalanceAt(heldOut[side], training[side], training[other(side)], variance);
    return overlap;
}

RowVector shiftAcrossGap(const MatrixView &rows, const MatrixView &others, const FieldSpace &space, Random &random)
{
    if (std::min(rows.rows(), others.rows()) < 100)
        return {};
    const Matrix own = space.placed(gather(rows, random.sample(rows.rows(), 1000)));
    const Matrix theirs = space.placed(someOf(others, densityRows));
    const Index judged = own.rows() / 8;
    const auto shareMatched = [&](const Matrix &moved) {
        return shareWithCounterpart(
            imbalanceAt(moved.topRows(judged), moved.bottomRows(own.rows() - judged), theirs, space.variance));
    };
    if (shareMatched(own) > 0.5)
        return {};
    const Matrix moved = own.rowwise() + (meanRow(theirs) - meanRow(own));
    if (shareMatched(moved) < 0.8)
        return {};
    const ShapeFit fit = shapeFit({moved, theirs}, random);
    return fit.hasShape() && fit.misfit() <= tolerableMisfit ? RowVector(meanRow(others) - meanRow(rows)) : RowVector();
}

} // namespace alignscope
