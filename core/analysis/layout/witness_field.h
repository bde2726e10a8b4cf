#pragma once

#include "core/analysis/layout/layout.h"

namespace alignscope {

/// MMD's witness function over a layout. It is measured in the shared space, at the rows, and only smoothed in the
/// plane.
struct WitnessField
{
    /// Each grid covers the square from −extent to extent. Its first row is the lowest.
    static constexpr float extent = 1.1F;

    Matrix values; ///< From −1, where only the target has rows, to 1, where only the source has.
    Matrix support; ///< From 0, far from any row, to 1 among them.

    /// Of the nearest node.
    float valueAt(const Eigen::RowVector2f &point) const;
};

WitnessField witnessField(const Layout &layout, const SpaceView &space);

/// From a value for each of a few thousand points, which is positive where the point's own side has more rows.
WitnessField smoothedWitness(const Layout &layout, const BySide<Vector> &witness);

} // namespace alignscope
