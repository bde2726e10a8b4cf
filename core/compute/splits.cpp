#include "core/compute/splits.h"

#include "core/compute/product.h"
#include "core/compute/scheduler.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace alignscope {
namespace {

/// A count for each of 64 splits. Loops over it have a fixed length, so the compiler makes them vector instructions.
struct alignas(64) LaneCounts
{
    std::array<std::uint8_t, 64> of;

    void add(const LaneCounts &other)
    {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < of.size(); ++lane)
            of[lane] += other.of[lane];
    }
};

LaneCounts lanesOf(std::uint64_t word)
{
    static const auto bitsOfByte = [] {
        std::array<std::array<std::uint8_t, 8>, 256> table{};
        for (size_t i = 0; i < 8 * table.size(); ++i)
            table[i / 8][i % 8] = ((i / 8) >> (i % 8)) & 1U;
        return table;
    }();
    LaneCounts bits{};
    for (size_t byte = 0; byte < 8; ++byte)
        std::ranges::copy(bitsOfByte[(word >> (8 * byte)) & 0xffU], bits.of.data() + 8 * byte);
    return bits;
}

} // namespace

Splits::Splits(const std::vector<bool> &inFirst, Index permutations, Random &random)
    : m_count(1 + permutations), m_rows(std::ssize(inFirst)), m_rowsInFirst(std::ranges::count(inFirst, true)),
      m_words(blockCount(m_count, lanes))
{
    std::vector<Random> generators;
    std::generate_n(std::back_inserter(generators), m_words.size(), [&] { return random.fork(); });
    parallelFor(std::ssize(m_words), [&](Index batch, int) {
        // Selection sampling: a row is taken with the chance that leaves the right number for the rest.
        constexpr Index drawRange = Index{1} << 62;
        std::array<std::uint64_t, lanes> wanted{};
        wanted.fill(m_rowsInFirst);
        m_words[batch].resize(m_rows);
        for (Index row = 0; row < m_rows; ++row) {
            std::uint64_t word = 0;
            std::uint64_t bits = 0;
            for (size_t lane = 0; lane < lanes; ++lane) {
                bits = lane % 2 == 0 ? generators[batch].below(drawRange) : bits >> 31U;
                const std::uint64_t taken = ((bits & 0x7fffffffU) * (m_rows - row)) >> 31U < wanted[lane] ? 1 : 0;
                wanted[lane] -= taken;
                word |= taken << lane;
            }
            m_words[batch][row] = batch > 0 ? word : (word & ~std::uint64_t{1}) | (inFirst[row] ? 1U : 0U);
        }
    });
}

Matrix Splits::sumsInFirst(Index firstRow, const MatrixView &values) const
{
    Matrix members(values.rows(), lanes * std::ssize(m_words));
    parallelFor(std::ssize(m_words), [&](Index batch, int) {
        for (Index row = 0; row < values.rows(); ++row)
            std::ranges::copy(lanesOf(m_words[batch][firstRow + row]).of, &members(row, lanes * batch));
    });
    return productAtB(members.leftCols(m_count), values);
}

Eigen::ArrayXXi Splits::countsInFirst(const std::vector<Indices> &groups) const
{
    Eigen::ArrayXXi counts(lanes * std::ssize(m_words), std::ssize(groups));
    parallelFor(std::ssize(m_words), [&](Index batch, int) {
        for (Index group = 0; group < counts.cols(); ++group) {
            Eigen::Array<int, lanes, 1> ofGroup = Eigen::Array<int, lanes, 1>::Zero();
            for (const Index row : groups[group]) {
                const LaneCounts bits = lanesOf(m_words[batch][row]);
                for (Index lane = 0; lane < lanes; ++lane)
                    ofGroup[lane] += bits.of[lane];
            }
            counts.col(group).segment(lanes * batch, lanes) = ofGroup;
        }
    });
    return counts.topRows(m_count);
}

double Splits::oneSidedness(Index inFirst, Index size) const
{
    return logLikelihoodRatio(inFirst, size, m_rowsInFirst, m_rows);
}

Eigen::ArrayXXi Splits::tally(const RowLists &lists, const Indices &sizes) const
{
    Eigen::ArrayXXi tallies(lanes * std::ssize(m_words), 1 + std::reduce(sizes.begin(), sizes.end()));
    parallelFor(std::ssize(m_words), [&](Index batch, int) {
        std::vector<LaneCounts> members(m_rows);
        std::ranges::transform(m_words[batch], members.begin(), lanesOf);
        Eigen::ArrayXXi ofBatch = Eigen::ArrayXXi::Zero(lanes, tallies.cols());
        for (Index list = 0; list < lists.rows(); ++list) {
            // Among many rows, waiting for memory would take most of the time.
            for (const std::int32_t row : lists.row(std::min(list + 2, lists.rows() - 1)).head(sizes.back()))
                __builtin_prefetch(&members[row]);
            LaneCounts within{};
            LaneCounts count{};
            Index place = 0;
            for (const Index size : sizes) {
                for (; place < size; ++place)
                    within.add(members[lists(list, place)]);
                count.add(within);
            }
            for (Index lane = 0; lane < lanes; ++lane)
                ++ofBatch(lane, count.of[lane]);
        }
        tallies.middleRows(lanes * batch, lanes) = ofBatch;
    });
    return tallies.topRows(m_count);
}

Eigen::ArrayXd logSumOfExponentials(const Eigen::ArrayXXd &values)
{
    const Eigen::ArrayXd largest = values.rowwise().maxCoeff();
    return largest + (values.colwise() - largest).exp().rowwise().sum().log();
}

double logLikelihoodRatio(Index marked, Index size, Index allMarked, Index rows)
{
    const auto term = [](Index count, Index of) {
        return count > 0 && of > 0
            ? static_cast<double>(count) * std::log(static_cast<double>(count) / static_cast<double>(of))
            : 0;
    };
    const auto logLikelihood = [&](Index count, Index of) { return term(count, of) + term(of - count, of); };
    return std::max(0.0,
                    logLikelihood(marked, size) + logLikelihood(allMarked - marked, rows - size)
                        - logLikelihood(allMarked, rows));
}

} // namespace alignscope
