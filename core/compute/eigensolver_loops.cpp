#include "core/compute/eigensolver_loops.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/compute/eigensolver_loops.cpp"
#include <hwy/foreach_target.h> // Must come before highway.h.
// Compiled once for each instruction set from here on.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace alignscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void sweepRows(const SymmetricSweep &sweep, Index first, Index end, double *sums)
{
    const hn::CappedTag<double, 8> d;
    const auto lanes = static_cast<Index>(hn::Lanes(d));
    const auto [matrix, stride, v, w, u] = sweep;
    for (Index i = first; i < end; ++i) {
        double *row = matrix + i * stride;
        const auto vi = hn::Set(d, v[i]);
        const auto wi = hn::Set(d, w[i]);
        const auto ui = hn::Set(d, u[i]);
        auto dots = hn::Zero(d);
        Index j = 0;
        for (; j + lanes <= i; j += lanes) {
            const auto entries =
                hn::NegMulAdd(vi, hn::LoadU(d, w + j), hn::NegMulAdd(wi, hn::LoadU(d, v + j), hn::LoadU(d, row + j)));
            hn::StoreU(entries, d, row + j);
            dots = hn::MulAdd(entries, hn::LoadU(d, u + j), dots);
            hn::StoreU(hn::MulAdd(entries, ui, hn::LoadU(d, sums + j)), d, sums + j);
        }
        double dot = hn::GetLane(hn::SumOfLanes(d, dots));
        for (; j < i; ++j) {
            row[j] -= v[i] * w[j] + w[i] * v[j];
            dot += row[j] * u[j];
            sums[j] += row[j] * u[i];
        }
        row[i] -= 2 * v[i] * w[i];
        sums[i] += dot + row[i] * u[i];
    }
}

void rotateRows(float *strip, std::span<const Rotation> rotations)
{
    const hn::CappedTag<float, 16> d;
    for (const Rotation &rotation : rotations) {
        float *upper = strip + rotation.row * stripColumns;
        const auto cosine = hn::Set(d, rotation.cosine);
        const auto sine = hn::Set(d, rotation.sine);
#pragma GCC unroll 4
        for (size_t j = 0; j < stripColumns; j += hn::Lanes(d)) {
            const auto above = hn::LoadU(d, upper + j);
            const auto below = hn::LoadU(d, upper + stripColumns + j);
            hn::StoreU(hn::MulAdd(cosine, below, hn::Mul(sine, above)), d, upper + stripColumns + j);
            hn::StoreU(hn::NegMulAdd(sine, below, hn::Mul(cosine, above)), d, upper + j);
        }
    }
}

} // namespace alignscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace alignscope {

HWY_EXPORT(sweepRows);
HWY_EXPORT(rotateRows);

void sweepSymmetric(const SymmetricSweep &sweep, Index first, Index end, double *sums)
{
    HWY_DYNAMIC_DISPATCH(sweepRows)(sweep, first, end, sums);
}

void rotateStrip(float *strip, std::span<const Rotation> rotations)
{
    HWY_DYNAMIC_DISPATCH(rotateRows)(strip, rotations);
}

} // namespace alignscope
#endif
