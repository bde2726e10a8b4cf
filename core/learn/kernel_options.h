#pragma once

#include "core/compute/permutation_test.h"
#include "core/model/options.h"

namespace alignscope {

/// "kernel" and "degree", which all that take a kernel share.
OptionSpecs kernelOptions();

/// From those two, "kernel-width" and "kernel-count".
AnyKernel kernelOf(const Options &options, double scale);

bool isPolynomial(const Options &options);

} // namespace alignscope
