#include "core/learn/kernel_settings.h"

namespace alignscope {

void KernelFamily::describe(OptionBinder &bind, bool basic)
{
    bind.choice(kind, {"kernel", "Kernel"}, {"gaussian", "polynomial"},
                "The Gaussian kernel is exp(−‖x − y‖² / 2σ²), and the polynomial (x·y / scale² + 1) to the degree.")
        .spec.advanced = !basic;
    bind.number(degree, {"degree", "Degree"}, {1, 12}, "The power of a polynomial kernel.").spec.advanced = !basic;
}

AnyKernel KernelSettings::atScale(double scale) const
{
    if (family.isPolynomial())
        return PolynomialKernel{static_cast<int>(family.degree), scale};
    return GaussianKernel::multiScale(scale, decades, static_cast<int>(gaussians));
}

void KernelSettings::describe(OptionBinder &bind)
{
    bind.number(decades, {"kernel-width", "Kernel width"}, {0, 8},
                "The kernel is a sum of Gaussians. This is how many powers of ten their bandwidths σ span.");
    bind.number(gaussians, {"kernel-count", "Gaussians"}, {1, 64}, "The number of Gaussians in the kernel.");
    family.describe(bind);
}

} // namespace alignscope
