#include "core/compute/softmax.h"

#include <algorithm>
#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/compute/softmax.cpp"
#include <hwy/foreach_target.h> // Must come before highway.h.
// Compiled once for each instruction set from here on.
#include <hwy/highway.h>
// After highway.h.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace alignscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

float softmaxOf(float *values, size_t count)
{
    constexpr float floor = -40;
    const hn::CappedTag<float, 16> d;
    const size_t whole = count - count % hn::Lanes(d);
    auto maxima = hn::Set(d, std::numeric_limits<float>::lowest());
    for (size_t i = 0; i < whole; i += hn::Lanes(d))
        maxima = hn::Max(maxima, hn::LoadU(d, values + i));
    float largest = hn::GetLane(hn::MaxOfLanes(d, maxima));
    for (size_t i = whole; i < count; ++i)
        largest = std::max(largest, values[i]);

    auto sums = hn::Zero(d);
    for (size_t i = 0; i < whole; i += hn::Lanes(d)) {
        const auto terms =
            hn::Exp(d, hn::Max(hn::Sub(hn::LoadU(d, values + i), hn::Set(d, largest)), hn::Set(d, floor)));
        hn::StoreU(terms, d, values + i);
        sums = hn::Add(sums, terms);
    }
    float sum = hn::GetLane(hn::SumOfLanes(d, sums));
    for (size_t i = whole; i < count; ++i) {
        values[i] = std::exp(std::max(values[i] - largest, floor));
        sum += values[i];
    }

    for (size_t i = 0; i < whole; i += hn::Lanes(d))
        hn::StoreU(hn::Mul(hn::LoadU(d, values + i), hn::Set(d, 1 / sum)), d, values + i);
    for (size_t i = whole; i < count; ++i)
        values[i] /= sum;
    return largest + std::log(sum);
}

} // namespace alignscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace alignscope {

HWY_EXPORT(softmaxOf);

float softmaxInPlace(std::span<float> values)
{
    return HWY_DYNAMIC_DISPATCH(softmaxOf)(values.data(), values.size());
}

} // namespace alignscope
#endif
