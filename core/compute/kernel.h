#pragma once

#include "core/data/matrix.h"

namespace alignscope {

/// k(x, y) = Σᵢ exp(−‖x − y‖² / 2σᵢ²).
struct GaussianKernel
{
    std::vector<double> sigmas;

    /// `count` Gaussians, evenly spread in log σ over `decades` powers of ten around `scale`.
    /// The defaults are Hamilton's.
    static GaussianKernel multiScale(double scale, double decades = 4, int count = 11);

    double operator()(double squaredDistance) const;
    /// dk / d(squared distance).
    double slope(double squaredDistance) const;
};

/// The median distance between a row of `a` and one of `b`, on evenly spaced rows and leaving out zeros.
/// It is 1 if all rows are the same.
double medianDistance(const MatrixView &a, const MatrixView &b);

/// A kernel scale to train with. A Gaussian as wide as the median distance sees little beyond the mean and the
/// covariance. At about a quarter of it each point weighs mostly its own neighbourhood, which tells rotations apart.
inline double neighbourhoodScale(const MatrixView &rows)
{
    return 0.26 * medianDistance(rows, rows);
}

} // namespace alignscope
