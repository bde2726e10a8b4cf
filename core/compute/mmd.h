#pragma once

#include "core/compute/kernel.h"

namespace alignscope {

enum class Estimator {
    Unbiased, ///< Hamilton's eq. 3: the self terms leave out the diagonal. It can be negative.
    Biased, ///< Yang's eq. 4: they keep it.
};

enum class MmdGradient {
    None,
    Full,
    /// Without the X–X term, which no rotation of X changes. Enough for a step along the orthogonal maps.
    CrossTerm,
    BothSets, ///< In full, with respect to X and to Y.
};

struct MmdResult
{
    double value = 0;
    Matrix gradient; ///< With respect to X; empty if none was asked for.
    Matrix gradientOfY; ///< Only for MmdGradient::BothSets.
};

/// Throws Error if the widths differ or there are too few rows.
void checkMmdInput(const MatrixView &x, const MatrixView &y, Estimator estimator);

/// MMD² between the rows of `x` and of `y`: tiled and threaded, in memory linear in the rows.
/// The value is NaN if an input is not finite. Throws as checkMmdInput() does.
MmdResult mmd(const MatrixView &x, const MatrixView &y, const GaussianKernel &kernel, Estimator estimator,
              MmdGradient gradient = MmdGradient::None);

/// The same by its definition, in float64. The measure for tests and benchmarks.
double plainMmd(const MatrixD &x, const MatrixD &y, const GaussianKernel &kernel, Estimator estimator,
                MatrixD *gradient = nullptr);

} // namespace alignscope
