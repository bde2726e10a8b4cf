#include "core/analysis/unmatched.h"

#include "core/compute/near_neighbours.h"
#include "core/compute/product.h"
#include "core/compute/progress_part.h"
#include "core/compute/rows.h"

namespace alignscope {
namespace {

/// A density is estimated from this many rows at most, so that the cost is linear in the rows.
constexpr Index mostPivots = 8000;

BySide<MatrixView> sidesOf(const SpaceView &space)
{
    return {space.sources, space.targets};
}

/// Each row's mean of exp(sharpness · (cos − 1)) over the pivots, but for a pivot that is the row itself.
Eigen::ArrayXf densityAt(const MatrixView &rows, const Matrix &pivots, float sharpness, const Indices &rowsOfPivots)
{
    Eigen::ArrayXf sums(rows.rows());
    parallelRows(rows.rows(), 64, [&](Index first, Index count) {
        Matrix cosines = productABt(rows.middleRows(first, count), pivots);
        for (auto own = std::lower_bound(rowsOfPivots.begin(), rowsOfPivots.end(), first);
             own != rowsOfPivots.end() && *own < first + count; ++own)
            cosines(*own - first, own - rowsOfPivots.begin()) = -1;
        for (Index row = 0; row < count; ++row)
            sums[first + row] = (sharpness * (cosines.row(row).array() - 1)).min(0).max(-60).exp().mean();
    });
    return sums;
}

/// 1 − cosine, from a typical row to its ten nearest pivots.
float neighbourDistance(const Matrix &pivots)
{
    const Neighbours nearest = topK(gather(pivots, evenlySpaced(pivots.rows(), 500)), pivots, 11);
    return 1 - nearest.scores.rightCols(std::max<Index>(1, nearest.scores.cols() - 1)).mean();
}

Eigen::ArrayXf standardised(const Eigen::ArrayXf &values)
{
    const Eigen::ArrayXf offsets = values - values.mean();
    return offsets / std::max(std::sqrt(offsets.square().mean()), 1e-12F);
}

} // namespace

BySide<Vector> relativeWitness(const SpaceView &space)
{
    const BySide<MatrixView> rows = sidesOf(space);
    BySide<Indices> chosen;
    BySide<Matrix> pivots;
    for (const Side side : bothSides) {
        chosen[side] = evenlySpaced(rows[side].rows(), mostPivots);
        pivots[side] = gather(rows[side], chosen[side]);
    }
    const float distance = (neighbourDistance(pivots.source) + neighbourDistance(pivots.target)) / 2;
    // In few dimensions the ten nearest are too few for a steady estimate, so the kernel reaches further.
    const float sharpness = std::min(4 / std::max(distance, 1e-6F), 12 + 0.3F / std::max(distance, 1e-6F));

    BySide<Vector> witness;
    for (const Side side : bothSides) {
        const Eigen::ArrayXf own = densityAt(rows[side], pivots[side], sharpness, chosen[side]);
        const Eigen::ArrayXf ofOther = densityAt(rows[side], pivots[other(side)], sharpness, {});
        witness[side] = (own - ofOther) / (own + ofOther);
        WorkScope::current().report(side == Side::Source ? 0.5 : 1);
    }
    return witness;
}

BySide<Vector> unmatchedScores(const SpaceView &space)
{
    constexpr Index neighbours = 20;
    const BySide<RowSource> rows{RowSource::of(space.sources), RowSource::of(space.targets)};
    BySide<Vector> scores = asPart(0, 0.6, [&] { return relativeWitness(space); });
    for (const Side side : bothSides) {
        const double done = side == Side::Source ? 0.6 : 0.8;
        const Vector nearest =
            asPart(done, done + 0.1, [&] { return nearNeighbours(rows[side], rows[other(side)], 1).meanScores(1); });
        const Eigen::ArrayXf own = standardised(scores[side]) - standardised(nearest);
        const Neighbours around =
            asPart(done + 0.1, done + 0.2, [&] { return nearNeighbours(rows[side], rows[side], neighbours + 1); });
        scores[side] = standardised(
            Eigen::ArrayXf::NullaryExpr(own.size(), [&](Index row) { return own(around.rows.row(row)).mean(); }));
    }
    return scores;
}

} // namespace alignscope
