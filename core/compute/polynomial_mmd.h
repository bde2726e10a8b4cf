#pragma once

#include "core/compute/mmd.h"

namespace alignscope {

/// k(x, y) = (x·y / scale² + 1)^degree. MMD with it compares the moments up to that degree.
struct PolynomialKernel
{
    int degree = 3;
    double scale = 1;

    /// Of each row of `a` with each of `b`, before the power is taken. On the calling thread.
    Matrix bases(const MatrixView &a, const MatrixView &b) const;
};

/// As the Gaussian mmd(), but any gradient is the full one.
MmdResult mmd(const MatrixView &x, const MatrixView &y, const PolynomialKernel &kernel, Estimator estimator,
              MmdGradient gradient = MmdGradient::None);

} // namespace alignscope
