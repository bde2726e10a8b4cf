#include "core/compute/top_k_approximate.h"

#include "core/compute/product.h"
#include "core/compute/product_tile.h"
#include "core/compute/scheduler.h"
#include "core/data/random.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/compute/top_k_approximate.cpp"
#include <hwy/foreach_target.h> // Must come before highway.h.
// Compiled once for each instruction set from here on.
#include <hwy/highway.h>

#ifndef ALIGNSCOPE_QUANTISED_ROWS
#define ALIGNSCOPE_QUANTISED_ROWS

namespace alignscope {
namespace {

/// An entry is a score times this, with a place in its lowest bits. So the larger entry has the higher score.
constexpr float entryScale = 1 << 30;
constexpr std::int32_t noEntry = std::numeric_limits<std::int32_t>::min();
constexpr Index buckets = 16;
constexpr Index depth = 3;
constexpr Index slots = buckets * depth;

using Entries = Eigen::Matrix<std::int32_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Rows in a shuffled order, so that no pattern in a file can crowd a bucket: row ≈ step · (bytes − offset).
/// The vectors are padded to whole buckets.
struct QuantisedRows
{
    Indices rowAt;
    ByteMatrix bytes;
    Vector steps;
    Vector offsetTerms; ///< What the other side's offset adds to a product with this row, negated and times `steps`.
};

/// Of one row of `a` with some of `b`.
struct ProductRun
{
    const std::int32_t *products;
    Index count; ///< A multiple of `buckets`.
    Index place; ///< Of the row of `a`.
    Index firstPlace; ///< Of the rows of `b`.
    std::int32_t placeMask;
};

} // namespace
} // namespace alignscope
#endif

HWY_BEFORE_NAMESPACE();
namespace alignscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, buckets>;
using Integers = hn::RebindToSigned<Floats>;

/// `row` is padded with zeros to a multiple of `buckets`. Returns the step, and sets the sum of the rounded values.
float quantiseRow(const float *row, Index width, float largest, int offset, std::int8_t *bytes, int &sum)
{
    const Floats d;
    const Integers whole;
    const hn::Rebind<std::int8_t, Floats> narrow;
    const auto lanes = static_cast<Index>(hn::Lanes(d));
    auto most = hn::Set(d, 1e-30F);
    for (Index i = 0; i < width; i += lanes)
        most = hn::Max(most, hn::Abs(hn::LoadU(d, row + i)));
    const float step = hn::GetLane(hn::MaxOfLanes(d, most)) / largest;
    auto sums = hn::Zero(whole);
    for (Index i = 0; i < width; i += lanes) {
        const auto rounded = hn::NearestInt(hn::Mul(hn::LoadU(d, row + i), hn::Set(d, 1 / step)));
        sums = hn::Add(sums, rounded);
        hn::StoreU(hn::DemoteTo(narrow, hn::Add(rounded, hn::Set(whole, offset))), narrow, bytes + i);
    }
    sum = hn::GetLane(hn::SumOfLanes(whole, sums));
    return step;
}

/// Keeps the larger of the two in `held`, and passes the smaller on.
template <typename Lanes>
HWY_INLINE void sift(Lanes &held, Lanes &entries)
{
    const Lanes larger = hn::Max(held, entries);
    entries = hn::Min(held, entries);
    held = larger;
}

/// Offers entries to the sorted lists that run down `Depth` rows, `stride` apart.
template <Index Depth, typename Lanes>
HWY_INLINE void siftDown(std::int32_t *lists, Index stride, Lanes entries)
{
    const Integers whole;
#pragma GCC unroll 10
    for (Index level = 0; level < Depth; ++level) {
        Lanes held = hn::LoadU(whole, lists + level * stride);
        sift(held, entries);
        hn::StoreU(held, whole, lists + level * stride);
    }
}

/// `ofRow` has the row's own buckets, depth × buckets. `ofColumns` has this row's bucket for each row of `b`.
void offerRun(const ProductRun &given, float step, const QuantisedRows &b, std::int32_t *HWY_RESTRICT ofRow,
              std::int32_t *HWY_RESTRICT ofColumns, Index stride)
{
    const Floats d;
    const Integers whole;
    const ProductRun run = given;
    const float *steps = b.steps.data() + run.firstPlace;
    const float *offsetTerms = b.offsetTerms.data() + run.firstPlace;
    const auto scale = hn::Set(d, step * entryScale);
    const auto lowest = hn::Set(d, -1.9F * entryScale);
    const auto mask = hn::Set(whole, run.placeMask);
    const auto ownPlace = hn::Set(whole, static_cast<std::int32_t>(run.place));
    for (Index lane = 0; lane < buckets; lane += static_cast<Index>(hn::Lanes(d))) {
        auto first = hn::LoadU(whole, ofRow + lane);
        auto second = hn::LoadU(whole, ofRow + buckets + lane);
        auto third = hn::LoadU(whole, ofRow + 2 * buckets + lane);
        auto places = hn::Iota(whole, static_cast<std::int32_t>(run.firstPlace + lane));
        for (Index i = lane; i < run.count; i += buckets) {
            const auto scores = hn::MulAdd(hn::ConvertTo(d, hn::LoadU(whole, run.products + i)),
                                           hn::LoadU(d, steps + i), hn::LoadU(d, offsetTerms + i));
            const auto fixed = hn::AndNot(mask, hn::ConvertTo(whole, hn::Max(hn::Mul(scores, scale), lowest)));
            auto entries = hn::Or(fixed, places);
            sift(first, entries);
            sift(second, entries);
            third = hn::Max(third, entries);
            places = hn::Add(places, hn::Set(whole, buckets));
            siftDown<depth>(ofColumns + i, stride, hn::Or(fixed, ownPlace));
        }
        hn::StoreU(first, whole, ofRow + lane);
        hn::StoreU(second, whole, ofRow + buckets + lane);
        hn::StoreU(third, whole, ofRow + 2 * buckets + lane);
    }
}

/// Each column of `all` takes that of `more`, bucket by bucket.
void mergeBuckets(Entries &all, const Entries &more)
{
    const Integers whole;
    for (Index slot = 0; slot < slots; ++slot) {
        for (Index i = 0; i < all.cols(); i += static_cast<Index>(hn::Lanes(whole)))
            siftDown<depth>(&all(slot / depth * depth, i), all.cols(), hn::LoadU(whole, &more(slot, i)));
    }
}

/// The largest entries of `buckets` columns, from `first` on, into rows of that many.
void selectBest(const Entries &candidates, Index first, std::int32_t *HWY_RESTRICT best)
{
    const Integers whole;
    std::fill_n(best, approximateNeighbourCount * buckets, noEntry);
    for (Index i = 0; i < buckets; i += static_cast<Index>(hn::Lanes(whole))) {
        for (Index slot = 0; slot < slots; ++slot)
            siftDown<approximateNeighbourCount>(best + i, buckets, hn::LoadU(whole, &candidates(slot, first + i)));
    }
}

} // namespace alignscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace alignscope {
namespace {

HWY_EXPORT(quantiseRow);
HWY_EXPORT(offerRun);
HWY_EXPORT(mergeBuckets);
HWY_EXPORT(selectBest);

Index padded(Index count)
{
    return blockCount(count, buckets) * buckets;
}

QuantisedRows quantised(const MatrixView &rows, int offset)
{
    const Index width = padded(rows.cols());
    // A padding row's score is far below any other.
    QuantisedRows out{Random(0).sample(rows.rows(), rows.rows()), ByteMatrix(rows.rows(), width),
                      Vector::Zero(padded(rows.rows())), Vector::Constant(padded(rows.rows()), -1e30F)};
    parallelRows(rows.rows(), 1024, [&](Index first, Index count) {
        std::vector<float> row(width);
        for (Index place = first; place < first + count; ++place) {
            std::copy_n(rows.row(out.rowAt[place]).data(), rows.cols(), row.data());
            int sum = 0;
            out.steps[place] = HWY_DYNAMIC_DISPATCH(quantiseRow)(row.data(), width, offset > 0 ? offset - 1 : 127,
                                                                 offset, &out.bytes(place, 0), sum);
            out.offsetTerms[place] = static_cast<float>(-byteOffset * sum) * out.steps[place];
        }
    });
    return out;
}

/// From the buckets of each place of `own`, one a column.
Neighbours bestOf(const Entries &candidates, const QuantisedRows &own, const QuantisedRows &other, std::int32_t mask)
{
    const Index rows = std::ssize(own.rowAt);
    Neighbours out;
    out.scores.resize(rows, approximateNeighbourCount);
    out.rows.resize(rows, approximateNeighbourCount);
    std::array<std::int32_t, approximateNeighbourCount * buckets> best{};
    for (Index place = 0; place < rows; ++place) {
        if (place % buckets == 0)
            HWY_DYNAMIC_DISPATCH(selectBest)(candidates, place, best.data());
        for (Index rank = 0; rank < approximateNeighbourCount; ++rank) {
            const std::int32_t entry = best[rank * buckets + place % buckets];
            out.scores(own.rowAt[place], rank) = static_cast<float>(entry & ~mask) / entryScale;
            // Only a row that is not finite can choose a padding row.
            const size_t chosen = std::min<size_t>(entry & mask, other.rowAt.size() - 1);
            out.rows(own.rowAt[place], rank) = static_cast<std::int32_t>(other.rowAt[chosen]);
        }
    }
    return out;
}

TwoWayNeighbours searchQuantised(const QuantisedRows &a, const QuantisedRows &b, Index width)
{
    constexpr Index tileColumns = 512;
    const Index aRows = a.bytes.rows();
    const Index bRows = b.bytes.rows();
    const auto mask = static_cast<std::int32_t>(std::bit_ceil(static_cast<size_t>(padded(std::max(aRows, bRows)))) - 1);
    Entries ofA = Entries::Constant(slots, padded(aRows), noEntry);
    std::vector<Entries> ofB(threadCount());
    // An even number of equal blocks, of at most 256 rows unless the products take most of the time.
    const Index blockRows = padded(blockCount(aRows, 2 * blockCount(aRows, width > 128 ? 1024 : 512)));
    parallelFor(blockCount(aRows, blockRows), [&](Index block, int worker) {
        const Index first = block * blockRows;
        const Index count = std::min(blockRows, aRows - first);
        Entries &columns = ofB[worker];
        if (columns.size() == 0)
            columns.setConstant(slots, padded(bRows), noEntry);
        Entries rows = Entries::Constant(count, slots, noEntry);
        Entries products(count, tileColumns);
        for (Index column = 0; column < bRows; column += tileColumns) {
            const Index filled = std::min(tileColumns, bRows - column);
            byteProduct(a.bytes.block(first, 0, count, width), b.bytes.block(column, 0, filled, width), products.data(),
                        tileColumns);
            products.middleCols(filled, padded(filled) - filled).setZero();
            for (Index bucket = 0; bucket < buckets; ++bucket) {
                for (Index i = bucket; i < count; i += buckets) {
                    HWY_DYNAMIC_DISPATCH(offerRun)({&products(i, 0), padded(filled), first + i, column, mask},
                                                   a.steps[first + i], b, &rows(i, 0), &columns(bucket * depth, column),
                                                   columns.cols());
                }
            }
            WorkScope::current().checkpoint();
        }
        ofA.middleCols(first, count) = rows.transpose();
    });
    // A bucket's best entries are the same, however the blocks were shared out.
    std::erase_if(ofB, [](const Entries &columns) { return columns.size() == 0; });
    for (size_t worker = 1; worker < ofB.size(); ++worker)
        HWY_DYNAMIC_DISPATCH(mergeBuckets)(ofB.front(), ofB[worker]);
    return {bestOf(ofA, a, b, mask), bestOf(ofB.front(), b, a, mask)};
}

/// Whether most lists' first entries stand clear of their last, for scores with this standard error.
bool standsClear(const Neighbours &lists, float error)
{
    Index clear = 0;
    for (Index row = 0; row < lists.scores.rows(); ++row)
        clear += lists.scores(row, 0) - lists.scores(row, approximateNeighbourCount - 1) > 5 * error ? 1 : 0;
    return 4 * clear >= 3 * lists.scores.rows();
}

} // namespace

TwoWayNeighbours approximateNeighbours(const MatrixView &a, const MatrixView &b)
{
    // With more rows, an entry would have too few bits left for its score.
    if (a.cols() >= 32 && std::min(a.rows(), b.rows()) >= 256 && std::max(a.rows(), b.rows()) <= 1 << 17) {
        const QuantisedRows ofA = quantised(a, byteOffset);
        const QuantisedRows ofB = quantised(b, 0);
        TwoWayNeighbours lists = searchQuantised(ofA, ofB, blockCount(a.cols(), 4) * 4);
        // Rounding to a step adds a variance of step² / 12 along any direction.
        const float error = std::sqrt((ofA.steps.cwiseAbs2().mean() + ofB.steps.cwiseAbs2().mean()) / 12);
        if (standsClear(lists.forward, error) && standsClear(lists.backward, error))
            return lists;
    }
    return topKBothWays(a, b, approximateNeighbourCount);
}

} // namespace alignscope
#endif
