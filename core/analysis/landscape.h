#pragma once

#include "core/io/streams/table.h"

#include <Eigen/Core>

/// Losses over the angle of a turn, and their modes. Angles are in degrees, clockwise.
namespace alignscope {

/// Values at evenly spaced angles: entry i is at 360°·i/size.
using Curve = Eigen::ArrayXd;

double angleAt(const Curve &curve, Eigen::Index index);
/// Interpolated, around the circle.
double valueAt(const Curve &curve, double degrees);

/// A minimum that stands out from sampling noise.
struct Mode
{
    double angle = 0;
    double depth = 0; ///< Below the lower of the two ridges that part it from any deeper minimum.
    double basinFrom = 0; ///< The ridge before it. Going clockwise from there, the basin ends at `basinTo`.
    double basinTo = 0;

    bool basinHolds(double degrees) const;
};

/// `noise` is the standard deviation of what sampling alone adds to the curve. In rising order of angle.
std::vector<Mode> findModes(const Curve &curve, double noise);

/// The losses along the turns, or along the turns of the mirror image.
struct Branch
{
    Curve mmd;
    Curve paired; ///< Zero without pairs.

    Curve blend(double alpha) const { return alpha * paired + (1 - alpha) * mmd; }
};

struct Landscape
{
    Branch turned;
    Branch mirrored; ///< Empty where it was not computed.
    bool hasPairs = false;
    double noise = 0; ///< In the MMD curves.

    const Branch &branch(bool mirror) const { return mirror ? mirrored : turned; }
    /// The modes of the blend. At α = 0 they are MMD's own.
    std::vector<Mode> modes(bool mirror, double alpha) const
    {
        return findModes(branch(mirror).blend(alpha), (1 - alpha) * noise);
    }

    Table table(double alpha) const;
};

/// A loss over the angle and one more setting.
struct LossGrid
{
    std::string setting; ///< Its name.
    std::vector<double> settings; ///< One for each row, evenly spaced in their logarithm.
    std::vector<Curve> rows;

    /// Each row stretched to run from 0 to 1, as their sizes differ by powers of ten.
    LossGrid stretched() const;
    Table table() const;
};

/// From 0 at the lowest value to 1 at the highest.
Curve stretched(const Curve &curve);

/// The blend over angle × α.
LossGrid alphaGrid(const Branch &branch);

} // namespace alignscope
