#pragma once

#include <span>

namespace alignscope {

/// Replaces each value v by exp(v) / Σ exp, and returns log Σ exp. No value falls below e⁻⁴⁰ of the largest, which
/// keeps clear of subnormal numbers, as they are slow.
float softmaxInPlace(std::span<float> values);

} // namespace alignscope
