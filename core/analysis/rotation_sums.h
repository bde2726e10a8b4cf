#pragma once

#include "core/data/matrix.h"

namespace alignscope {

/// One Gaussian's mean kernel values between two sets in the plane, for every turn of the first.
struct RotationSums
{
    Eigen::ArrayXd turned; ///< Between the source, turned clockwise by 360°·i/n, and the target.
    Eigen::ArrayXd mirrored; ///< The same with the source mirrored first.
    double withinSource = 0; ///< Over all ordered pairs, a point with itself included.
    double withinTarget = 0;
};

/// Takes far less than angles × points² work, on the calling thread.
///
/// In polar coordinates a Gaussian is exp(−(r − s)²/2σ²) · Σₘ e⁻ᶻIₘ(z) · eⁱᵐᵟ, with z = rs/σ² and δ the angle between
/// the points. So each set reduces to angular harmonics on a grid of radii, and all angles come from one Fourier
/// series. A narrow Gaussian would need too many harmonics, but then few pairs ever come close, and those are summed
/// directly.
RotationSums rotationSums(const MatrixView &source, const MatrixView &target, double sigma, Index angles);

} // namespace alignscope
