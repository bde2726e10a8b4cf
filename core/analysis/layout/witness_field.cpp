#include "core/analysis/layout/witness_field.h"

#include "core/analysis/unmatched.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"

namespace alignscope {
namespace {

constexpr Index fieldNodes = 192;

/// For each coordinate, a Gaussian around it at the nodes of one axis.
Matrix bumpsAt(const Vector &coordinates, float width)
{
    const float last = WitnessField::extent * (1 - 1.0F / fieldNodes);
    const RowVector nodes = RowVector::LinSpaced(fieldNodes, -last, last);
    Matrix bumps(coordinates.size(), fieldNodes);
    for (Index row = 0; row < bumps.rows(); ++row)
        bumps.row(row) = (-0.5F * ((nodes.array() - coordinates[row]) / width).square()).max(-30).exp();
    return bumps;
}

} // namespace

float WitnessField::valueAt(const Eigen::RowVector2f &point) const
{
    const auto node = [](float coordinate) {
        return std::clamp<Index>(static_cast<Index>((coordinate / extent + 1) / 2 * fieldNodes), 0, fieldNodes - 1);
    };
    return values(node(point.y()), node(point.x()));
}

WitnessField witnessField(const Layout &layout, const SpaceView &space)
{
    constexpr Index mostRows = 5000;
    const BySide<Indices> chosen{evenlySpaced(space.sources.rows(), mostRows),
                                 evenlySpaced(space.targets.rows(), mostRows)};
    return smoothedWitness(
        {gather(layout.source, chosen.source), gather(layout.target, chosen.target)},
        relativeWitness(SearchSpace{gather(space.sources, chosen.source), gather(space.targets, chosen.target)}));
}

WitnessField smoothedWitness(const Layout &layout, const BySide<Vector> &witness)
{
    // Wide enough that chance alone colours little.
    const float width = std::clamp(
        2 / std::sqrt(static_cast<float>(std::min(layout.source.rows(), layout.target.rows()))), 0.028F, 0.05F);
    Matrix sums = Matrix::Zero(fieldNodes, fieldNodes);
    Matrix weights = sums;
    for (const Side side : bothSides) {
        const Matrix &points = layout[side];
        // Both sides weigh the same, whatever their sizes.
        const Matrix across = bumpsAt(points.col(0), width) / static_cast<float>(points.rows());
        const Matrix up = bumpsAt(points.col(1), width);
        weights += productAtB(up, across);
        sums += (side == Side::Source ? 1.0F : -1.0F) * productAtB(up, witness[side].asDiagonal() * across);
    }
    return {sums.array() / (weights.array() + 1e-20F), (weights.array() / (0.8F * weights.mean())).min(1)};
}

} // namespace alignscope
