#include "core/compute/top_k_screened.h"

#include "core/compute/product.h"
#include "core/compute/product_tile.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/compute/top_k_screened.cpp"
#include <hwy/foreach_target.h> // Must come before highway.h.
// Compiled once for each instruction set from here on.
#include <hwy/highway.h>

#ifndef ALIGNSCOPE_ROUNDED_ROWS
#define ALIGNSCOPE_ROUNDED_ROWS

namespace alignscope {
namespace {

constexpr Index tileSide = 512;

/// row ≈ step · (bytes − offset). The vectors are padded to whole tiles.
struct RoundedRows
{
    RoundedRows(Index rows, Index width)
        : bytes(rows, width), steps(Vector::Zero(blockCount(rows, tileSide) * tileSide)), sums(steps), lengths(steps),
          errors(steps)
    {
    }

    ByteMatrix bytes;
    Vector steps;
    Vector sums; ///< Of each row's bytes, less their offset.
    Vector lengths; ///< No less than those of the row and of its rounded form.
    Vector errors; ///< The length of their difference.
};

struct Screen
{
    MatrixView queries;
    MatrixView candidates;
    const Vector &bias;
    RoundedRows ofQueries;
    RoundedRows ofCandidates; ///< Less their centre, which would otherwise use up the bytes' range.
    Vector atCentre; ///< Each query's product with that centre, and room for rounding in float.
    Vector paddedBias; ///< −∞ beyond the last candidate.
};

} // namespace
} // namespace alignscope
#endif

HWY_BEFORE_NAMESPACE();

namespace alignscope::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;

HWY_INLINE float dot(const float *a, const float *b, Index width)
{
    const Tag d;
    const auto lanes = static_cast<Index>(hn::Lanes(d));
    auto even = hn::Zero(d);
    auto odd = hn::Zero(d);
    Index i = 0;
    for (; i + 2 * lanes <= width; i += 2 * lanes) {
        even = hn::MulAdd(hn::LoadU(d, a + i), hn::LoadU(d, b + i), even);
        odd = hn::MulAdd(hn::LoadU(d, a + i + lanes), hn::LoadU(d, b + i + lanes), odd);
    }
    float sum = hn::GetLane(hn::SumOfLanes(d, hn::Add(even, odd)));
    for (; i < width; ++i)
        sum += a[i] * b[i];
    return sum;
}

void offerHopefuls(const Screen &screen, const std::int32_t *products, Index query, Index first, BestLists &lists)
{
    const Tag d;
    const hn::RebindToSigned<Tag> whole;
    const RoundedRows &rows = screen.ofCandidates;
    const auto step = hn::Set(d, screen.ofQueries.steps[query]);
    const auto error = hn::Set(d, screen.ofQueries.errors[query]);
    const auto length = hn::Set(d, screen.ofQueries.lengths[query]);
    const float *threshold = lists.thresholds() + query;
    auto wanted = hn::Set(d, *threshold - screen.atCentre[query]);
    for (Index at = first; at < first + tileSide; at += static_cast<Index>(hn::Lanes(d))) {
        const auto rounded = hn::NegMulAdd(hn::Set(d, byteOffset), hn::LoadU(d, &rows.sums[at]),
                                           hn::ConvertTo(d, hn::LoadU(whole, products + (at - first))));
        auto most =
            hn::MulAdd(rounded, hn::Mul(step, hn::LoadU(d, &rows.steps[at])), hn::LoadU(d, &screen.paddedBias[at]));
        most = hn::MulAdd(error, hn::LoadU(d, &rows.lengths[at]),
                          hn::MulAdd(length, hn::LoadU(d, &rows.errors[at]), most));
        std::uint64_t bits = 0;
        hn::StoreMaskBits(d, hn::Gt(most, wanted), reinterpret_cast<std::uint8_t *>(&bits));
        for (; bits != 0; bits &= bits - 1) {
            const Index row = at + std::countr_zero(bits);
            const float score =
                dot(screen.queries.row(query).data(), screen.candidates.row(row).data(), screen.queries.cols())
                + (screen.bias.size() > 0 ? screen.bias[row] : 0);
            if (score > *threshold) {
                lists.offer(query, score, row);
                wanted = hn::Set(d, *threshold - screen.atCentre[query]);
            }
        }
    }
}

} // namespace
} // namespace alignscope::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace alignscope {
namespace {

HWY_EXPORT(offerHopefuls);

RoundedRows rounded(const MatrixView &rows, const RowVector &centre, float largest, int offset)
{
    RoundedRows out(rows.rows(), rows.cols());
    parallelRows(rows.rows(), 256, [&](Index first, Index count) {
        RowVector row;
        RowVector whole;
        for (Index i = first; i < first + count; ++i) {
            row = rows.row(i) - centre;
            const float step = std::max(row.cwiseAbs().maxCoeff() / largest, std::numeric_limits<float>::min());
            whole = (row * (1 / step)).array().rint();
            out.bytes.row(i) = (whole.cast<int>().array() + offset).cast<std::int8_t>();
            out.steps[i] = step;
            out.sums[i] = whole.sum();
            out.errors[i] = 1.001F * step * (row * (1 / step) - whole).norm();
            out.lengths[i] = step * whole.norm() + out.errors[i];
        }
    });
    return out;
}

} // namespace

bool worthScreening(Index queries, Index candidates, Index width, Index k)
{
    // Beyond the greatest width, a sum of products of bytes could overflow.
    return queries >= 256 && width >= 96 && width <= 65536 && candidates >= 200 * k;
}

void scanScreened(const MatrixView &queries, const MatrixView &candidates, const Vector &bias, BestLists &lists)
{
    const RowVector centre = meanRow(leading(candidates, 256));
    Screen screen{queries,
                  candidates,
                  bias,
                  rounded(queries, RowVector::Zero(centre.size()), byteOffset - 1, byteOffset),
                  rounded(candidates, centre, 127, 0),
                  queries * centre.transpose(),
                  {}};
    const float reach = screen.ofCandidates.lengths.maxCoeff() + centre.stableNorm();
    screen.atCentre += 1e-5F * reach * screen.ofQueries.lengths.head(queries.rows());
    screen.paddedBias.setConstant(screen.ofCandidates.steps.size(), -std::numeric_limits<float>::infinity());
    screen.paddedBias.head(candidates.rows()).setZero();
    screen.paddedBias.head(bias.size()) = bias + 1e-6F * bias.cwiseAbs();

    const Index blockRows = blockCount(queries.rows(), 2 * blockCount(queries.rows(), 2 * tileSide));
    parallelRows(queries.rows(), blockRows, [&](Index firstQuery, Index count) {
        std::vector<std::int32_t> products(count * tileSide);
        for (Index first = 0; first < candidates.rows(); first += tileSide) {
            byteProduct(screen.ofQueries.bytes.middleRows(firstQuery, count),
                        screen.ofCandidates.bytes.middleRows(first, std::min(tileSide, candidates.rows() - first)),
                        products.data(), tileSide);
            for (Index i = 0; i < count; ++i)
                HWY_DYNAMIC_DISPATCH(offerHopefuls)(screen, &products[i * tileSide], firstQuery + i, first, lists);
        }
    });
}

} // namespace alignscope
#endif
