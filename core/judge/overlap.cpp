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

double shareWithCounterpart(const Eigen::ArrayXf &imbalances)
{
    return static_cast<double>(std::count_if(imbalances.begin(), imbalances.end(), hasCounterpart))
        / static_cast<double>(std::max<Index>(imbalances.size(), 1));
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

bool hasCounterpart(float imbalance)
{
    return imbalance < (1 - leastCounterpart) / (1 + leastCounterpart);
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

RowVector shiftAcrossGap(const MatrixView &rows, const MatrixView &others, Random &random)
{
    if (std::min(rows.rows(), others.rows()) < 100)
        return {};
    const Matrix own = gather(rows, random.sample(rows.rows(), densityRows));
    const Index judged = own.rows() / 4;
    const auto shareMatched = [&](const Matrix &moved) {
        return shareWithCounterpart(imbalanceAt(moved.topRows(judged), moved.bottomRows(own.rows() - judged), others,
                                                kernelVarianceOf({rows, others})));
    };
    if (shareMatched(own) > 0.5)
        return {};
    RowVector shift = meanRow(others) - meanRow(rows);
    const Matrix moved = own.rowwise() + shift;
    const ShapeFit fit = shapeFit({moved, others}, random);
    return fit.hasShape() && fit.misfit() <= tolerableMisfit && shareMatched(moved) > 0.8 ? shift : RowVector();
}

} // namespace alignscope
