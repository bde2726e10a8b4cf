#include "core/compute/mmd_tile.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/compute/mmd_tile.cpp"
#include <hwy/foreach_target.h> // Must come before highway.h.
// Compiled once for each instruction set from here on.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace alignscope::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;
using Floats = hn::Vec<Tag>;

constexpr int degree = 6;
/// Rows that share one Mixture. Fewer rows span a narrower range of distances, but each Mixture costs scalar work.
constexpr Index stripRows = 32;

/// The kernel over one range of squared distances. Gaussians that are nearly flat over the range are merged into one
/// polynomial around its middle, those that vanish on it are dropped, and only the rest cost an exponential.
struct Mixture
{
    double constant = 0; ///< Kept out of the float sums, which it would swamp.
    float middle = 0;
    float inverseRadius = 0;
    std::array<float, degree> value{}; ///< Of t¹ and up, for t = (d² − middle) / radius.
    std::array<float, degree> slope{}; ///< Of t⁰ and up.
    std::span<const double> steep;

    Mixture(std::span<const double> gammas, double weight, float low, float high)
        : middle((low + high) / 2), inverseRadius(1 / std::max((high - low) / 2, 1e-12F))
    {
        const double radius = 1.0 / inverseRadius;
        std::array<double, degree> terms{};
        size_t flat = 0;
        // The first term left out is below 0.3⁷/7! = 4e-8 of the Gaussian, at the very ends of the range.
        for (; flat < gammas.size() && gammas[flat] * radius < 0.3; ++flat) {
            double term = std::exp(-gammas[flat] * middle);
            constant += term;
            for (int power = 0; power < degree; ++power) {
                term *= -gammas[flat] * radius / (power + 1);
                terms[power] += term;
            }
        }
        for (int power = 0; power < degree; ++power) {
            value[power] = static_cast<float>(terms[power]);
            slope[power] = static_cast<float>(terms[power] * (power + 1) * weight / radius);
        }
        size_t end = flat;
        while (end < gammas.size() && (gammas[end] - gammas[0]) * low < 22)
            ++end;
        steep = gammas.subspan(flat, end - flat);
    }
};

/// 2^x for x ≤ 0, with a relative error of 2e-7. It levels off at 2⁻⁶⁰, so that later products are never subnormal.
HWY_INLINE Floats exp2Negative(Floats x)
{
    const Tag d;
    const hn::RebindToSigned<Tag> di;
    x = hn::Max(x, hn::Set(d, -60.0F));
    // Adding 1.5·2²³ rounds to a whole number, and leaves that number in the low bits.
    const Floats shifter = hn::Set(d, 12582912.0F);
    const Floats shifted = hn::Add(x, shifter);
    const Floats fraction = hn::Sub(x, hn::Sub(shifted, shifter));
    Floats power = hn::MulAdd(hn::Set(d, 1.326472720e-3F), fraction, hn::Set(d, 9.671512640e-3F));
    power = hn::MulAdd(power, fraction, hn::Set(d, 5.550733743e-2F));
    power = hn::MulAdd(power, fraction, hn::Set(d, 2.402224209e-1F));
    power = hn::MulAdd(power, fraction, hn::Set(d, 6.931469776e-1F));
    power = hn::MulAdd(power, fraction, hn::Set(d, 1.0F));
    return hn::BitCast(d, hn::Add(hn::BitCast(di, power), hn::ShiftLeft<23>(hn::BitCast(di, shifted))));
}

HWY_INLINE Floats polynomial(const std::array<float, degree> &coefficients, Floats t)
{
    const Tag d;
    Floats sum = hn::Set(d, coefficients[degree - 1]);
#pragma GCC unroll 8
    for (int power = degree - 2; power >= 0; --power)
        sum = hn::MulAdd(sum, t, hn::Set(d, coefficients[power]));
    return sum;
}

/// Turns one row of products into squared distances, and widens [low, high] to hold them. Entries that stand for no
/// pair get a copy of a real one, so that they do not widen the range.
void toDistances(const MmdTile &tile, Index row, Floats &low, Floats &high)
{
    const Tag d;
    const auto lanes = static_cast<Index>(hn::Lanes(d));
    const Index columns = tile.b.rows.rows();
    float *values = tile.values + row * mmdTileRows;
    const float *norms = tile.b.squaredNorms;
    const float norm = tile.a.squaredNorms[row];

    const Index real = tile.diagonal && row == 0 ? 1 : 0;
    const auto copyReal = [&](Index column) { values[column] = values[real] + (norms[column] - norms[real]) / 2; };
    if (tile.diagonal)
        copyReal(row);
    const Index padded = (columns + lanes - 1) / lanes * lanes;
    for (Index column = columns; column < padded; ++column)
        copyReal(column);

    Floats least = hn::Set(d, std::numeric_limits<float>::max());
    for (Index column = 0; column < padded; column += lanes) {
        const Floats both = hn::Add(hn::Set(d, norm), hn::LoadU(d, norms + column));
        const Floats square = hn::Max(hn::NegMulAdd(hn::Set(d, 2.0F), hn::Load(d, values + column), both), hn::Zero(d));
        hn::Store(square, d, values + column);
        least = hn::Min(least, square);
        high = hn::Max(high, square);
    }

    // For two nearly equal rows the product has cancelled to noise, which a narrow Gaussian would magnify.
    const float unreliable = 2e-4F * norm;
    if (!hn::AllFalse(d, hn::Lt(least, hn::Set(d, unreliable)))) {
        for (Index column = 0; column < columns; ++column) {
            if (values[column] < unreliable) {
                values[column] = (tile.a.rows.row(row) - tile.b.rows.row(column)).squaredNorm();
                least = hn::Min(least, hn::Set(d, values[column]));
                high = hn::Max(high, hn::Set(d, values[column]));
            }
        }
    }
    low = hn::Min(low, least);
}

/// Evaluates one row of squared distances into `kernel` (less the constant) and `slope`, a Gaussian at a time.
template <bool WithSlope>
HWY_INLINE void evaluateRow(const float *HWY_RESTRICT squares, Index columns, const Mixture &mixture, double weight,
                            float *HWY_RESTRICT kernel, float *HWY_RESTRICT slope)
{
    const Tag d;
    const auto lanes = static_cast<Index>(hn::Lanes(d));
    const Floats middle = hn::Set(d, mixture.middle);
    const Floats inverseRadius = hn::Set(d, mixture.inverseRadius);
    for (Index column = 0; column < columns; column += lanes) {
        const Floats t = hn::Mul(hn::Sub(hn::Load(d, squares + column), middle), inverseRadius);
        hn::Store(hn::Mul(polynomial(mixture.value, t), t), d, kernel + column);
        if constexpr (WithSlope)
            hn::Store(polynomial(mixture.slope, t), d, slope + column);
    }
    for (const double gamma : mixture.steep) {
        const Floats rate = hn::Set(d, static_cast<float>(-gamma * std::numbers::log2e));
        const Floats factor = hn::Set(d, static_cast<float>(-gamma * weight));
        for (Index column = 0; column < columns; column += lanes) {
            const Floats term = exp2Negative(hn::Mul(hn::Load(d, squares + column), rate));
            hn::Store(hn::Add(hn::Load(d, kernel + column), term), d, kernel + column);
            if constexpr (WithSlope)
                hn::Store(hn::MulAdd(term, factor, hn::Load(d, slope + column)), d, slope + column);
        }
    }
}

template <bool WithSlope>
double evaluate(const MmdTile &tile, std::span<const double> gammas, double weight, float *rowSums, float *columnSums)
{
    const Tag d;
    const auto lanes = static_cast<Index>(hn::Lanes(d));
    const Index rows = tile.a.rows.rows();
    const Index columns = tile.b.rows.rows();
    const Index padded = (columns + lanes - 1) / lanes * lanes;
    HWY_ALIGN std::array<float, mmdTileRows> kernel;
    HWY_ALIGN std::array<float, mmdTileRows> slope;
    if constexpr (WithSlope)
        std::fill_n(columnSums, mmdTileRows, 0.0F);

    double total = 0;
    for (Index first = 0; first < rows; first += stripRows) {
        const Index last = std::min(first + stripRows, rows);
        Floats low = hn::Set(d, std::numeric_limits<float>::max());
        Floats high = hn::Zero(d);
        for (Index row = first; row < last; ++row)
            toDistances(tile, row, low, high);
        const Mixture mixture(gammas, weight, hn::GetLane(hn::MinOfLanes(d, low)),
                              hn::GetLane(hn::MaxOfLanes(d, high)));
        total += mixture.constant * static_cast<double>((last - first) * (columns - (tile.diagonal ? 1 : 0)));

        for (Index row = first; row < last; ++row) {
            float *values = tile.values + row * mmdTileRows;
            evaluateRow<WithSlope>(values, padded, mixture, weight, kernel.data(), slope.data());
            if (tile.diagonal)
                kernel[row] = slope[row] = 0;
            for (Index column = columns; column < padded; ++column)
                kernel[column] = slope[column] = 0;

            Floats kernelSum = hn::Zero(d);
            Floats slopeSum = hn::Zero(d);
            for (Index column = 0; column < padded; column += lanes) {
                kernelSum = hn::Add(kernelSum, hn::Load(d, kernel.data() + column));
                if constexpr (WithSlope) {
                    const Floats slopes = hn::Load(d, slope.data() + column);
                    hn::Store(slopes, d, values + column);
                    hn::Store(hn::Add(hn::Load(d, columnSums + column), slopes), d, columnSums + column);
                    slopeSum = hn::Add(slopeSum, slopes);
                }
            }
            total += hn::GetLane(hn::SumOfLanes(d, kernelSum));
            if constexpr (WithSlope)
                rowSums[row] = hn::GetLane(hn::SumOfLanes(d, slopeSum));
        }
    }
    return total;
}

} // namespace

double evaluateTile(const MmdTile &tile, std::span<const double> gammas, double weight, float *rowSums,
                    float *columnSums)
{
    return rowSums != nullptr ? evaluate<true>(tile, gammas, weight, rowSums, columnSums)
                              : evaluate<false>(tile, gammas, weight, rowSums, columnSums);
}

} // namespace alignscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace alignscope {

HWY_EXPORT(evaluateTile);

double evaluateMmdTile(const MmdTile &tile, std::span<const double> gammas, double weight, float *rowSums,
                       float *columnSums)
{
    return HWY_DYNAMIC_DISPATCH(evaluateTile)(tile, gammas, weight, rowSums, columnSums);
}

} // namespace alignscope
#endif
