#include "core/compute/top_k_tile.h"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/compute/top_k_tile.cpp"
#include <hwy/foreach_target.h> // Must come before highway.h.
// Compiled once for each instruction set from here on.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace alignscope::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;

constexpr Index runLength = 64;

/// One bit for each of `runLength` scores that beats its threshold: its own, or the first if they share one.
template <bool Shared>
HWY_INLINE std::uint64_t winners(const float *scores, const float *thresholds)
{
    const Tag d;
    std::uint64_t bits = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < runLength; i += hn::Lanes(d)) {
        const auto threshold = Shared ? hn::Set(d, *thresholds) : hn::LoadU(d, thresholds + i);
        std::uint64_t mask = 0;
        hn::StoreMaskBits(d, hn::Gt(hn::LoadU(d, scores + i), threshold), reinterpret_cast<std::uint8_t *>(&mask));
        bits |= mask << i;
    }
    return bits;
}

} // namespace

void offerScores(const MatrixView &scores, Index firstRow, Index firstColumn, BestLists &rowLists,
                 BestLists *columnLists)
{
    for (Index row = firstRow; row < firstRow + scores.rows(); ++row) {
        const float *rowThreshold = rowLists.thresholds() + row;
        for (Index start = 0; start < scores.cols(); start += runLength) {
            const float *run = scores.data() + (row - firstRow) * scores.outerStride() + start;
            const Index column = firstColumn + start;
            const Index count = scores.cols() - start;
            const bool whole = count >= runLength;
            const std::uint64_t all = whole ? 0 : (std::uint64_t{1} << count) - 1;

            for (auto bits = whole ? winners<true>(run, rowThreshold) : all; bits != 0; bits &= bits - 1) {
                if (const int i = std::countr_zero(bits); run[i] > *rowThreshold)
                    rowLists.offer(row, run[i], column + i);
            }
            if (columnLists == nullptr)
                continue;
            const float *thresholds = columnLists->thresholds() + column;
            for (auto bits = whole ? winners<false>(run, thresholds) : all; bits != 0; bits &= bits - 1) {
                if (const int i = std::countr_zero(bits); run[i] > thresholds[i])
                    columnLists->offer(column + i, run[i], row);
            }
        }
    }
}

} // namespace alignscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace alignscope {

HWY_EXPORT(offerScores);

void offerTile(const MatrixView &scores, Index firstRow, Index firstColumn, BestLists &rowLists, BestLists *columnLists)
{
    HWY_DYNAMIC_DISPATCH(offerScores)(scores, firstRow, firstColumn, rowLists, columnLists);
}

BestLists::BestLists(Index lists, Index k)
    : m_k(k), m_entries(lists * k, pack(-std::numeric_limits<float>::infinity(), 0)),
      m_thresholds(lists, -std::numeric_limits<float>::infinity())
{
}

void BestLists::merge(const BestLists &other)
{
    for (Index i = 0; i < std::ssize(m_entries); ++i) {
        if (other.m_entries[i] > m_entries[i / m_k * m_k + m_k - 1])
            insert(i / m_k, other.m_entries[i]);
    }
}

Neighbours BestLists::neighbours() const
{
    Neighbours out;
    out.scores.resize(std::ssize(m_thresholds), m_k);
    out.rows.resize(std::ssize(m_thresholds), m_k);
    for (Index i = 0; i < std::ssize(m_entries); ++i) {
        out.scores(i) = scoreOf(m_entries[i]);
        out.rows(i) = static_cast<std::int32_t>(~static_cast<std::uint32_t>(m_entries[i]));
    }
    return out;
}

} // namespace alignscope
#endif
