#pragma once

#include "core/compute/polynomial_mmd.h"
#include "core/data/random.h"

#include <variant>

namespace alignscope {

using AnyKernel = std::variant<GaussianKernel, PolynomialKernel>;

/// The kernel between each row of `a` and each of `b`, on the calling thread. Rows should be centred.
Matrix kernelValues(const MatrixView &a, const MatrixView &b, const GaussianKernel &kernel);

/// How many of the `values` are at least `observed`. Those that tie do not lose by rounding.
Index countAsLarge(const Eigen::ArrayXd &values, double observed);

/// Gretton's two-sample test: the p-value of the sets' MMD², if both came from one distribution.
///
/// It is the share of random splits of the pooled rows, and the given one, whose MMD² is at least as large. One pass
/// over the kernel values serves a thousand splits. Reports progress to the WorkScope.
double permutationTest(const MatrixView &x, const MatrixView &y, const AnyKernel &kernel, Estimator estimator,
                       Index permutations, Random &random);

} // namespace alignscope
