#include "core/learn/kernel_options.h"

namespace alignscope {

OptionSpecs kernelOptions()
{
    return {OptionSpec::choice("kernel", "Kernel", {"gaussian", "polynomial"},
                               "The polynomial is (x·y / scale² + 1) to the degree."),
            OptionSpec::integer("degree", "Degree", 3, 1, 12, "Of a polynomial kernel.")};
}

bool isPolynomial(const Options &options)
{
    return options.choice("kernel") == "polynomial";
}

AnyKernel kernelOf(const Options &options, double scale)
{
    if (isPolynomial(options))
        return PolynomialKernel{static_cast<int>(options.integer("degree")), scale};
    return GaussianKernel::multiScale(scale, options.real("kernel-width"),
                                      static_cast<int>(options.integer("kernel-count")));
}

} // namespace alignscope
