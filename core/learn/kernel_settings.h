#pragma once

#include "core/compute/permutation_test.h"
#include "core/model/settings.h"

namespace alignscope {

/// The choice that all users of a kernel share.
struct KernelFamily
{
    enum class Kind { Gaussian, Polynomial };

    Kind kind = Kind::Gaussian;
    Index degree = 3;

    bool isPolynomial() const { return kind == Kind::Polynomial; }
    /// `basic` shows both options without unfolding the advanced ones.
    void describe(OptionBinder &bind, bool basic = false);
};

/// The kernel of an MMD, but for its scale. The defaults are Hamilton's.
struct KernelSettings
{
    double decades = 4; ///< The powers of ten from the narrowest Gaussian to the widest.
    Index gaussians = 11;
    KernelFamily family = {};

    AnyKernel atScale(double scale) const;
    void describe(OptionBinder &bind);
};

} // namespace alignscope
