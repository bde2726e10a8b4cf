#include "core/analysis/compare/list_test.h"

#include "core/compute/scheduler.h"

#include <algorithm>
#include <array>

namespace alignscope {
namespace {

/// The changes that are looked for, as the new rows for each old one at the head of a list: a faint and a clear one.
constexpr std::array newRowsPerOld{1.7, 10.0};

/// For each weighted count of a side's rows, how much likelier it is if the side has new rows here. Under chance, each
/// row is that side's with the chance `share`. New rows multiply those odds, by a power of the row's weight.
Eigen::ArrayXd ratiosOfCounts(const Eigen::ArrayXd &weights, double share)
{
    const Eigen::ArrayXd counts = Eigen::ArrayXd::LinSpaced(std::lround(weights.sum()) + 1, 0, weights.sum());
    Eigen::ArrayXd ratios = Eigen::ArrayXd::Zero(counts.size());
    for (const double newRows : newRowsPerOld) {
        const double tilt = std::log1p(newRows / share) / weights[0];
        ratios += (tilt * counts - (1 - share + share * (tilt * weights).exp()).log().sum()).exp();
    }
    return ratios / newRowsPerOld.size();
}

} // namespace

ListTest::ListTest(const RowLists &lists, Indices sizes, const Splits &splits)
    : m_lists(lists), m_shareOfFirst(static_cast<double>(splits.rowsInFirst()) / static_cast<double>(splits.rows()))
{
    // A list that held most of the rows would be balanced in every split.
    for (Index &size : sizes)
        size = std::min(size, blockCount(splits.rows(), 3));
    m_weights = Eigen::ArrayXf::Zero(sizes.back());
    for (const Index size : sizes)
        m_weights.head(size) += 1;
    m_ratioOfCount = (ratiosOfCounts(m_weights.cast<double>(), m_shareOfFirst)
                      + ratiosOfCounts(m_weights.cast<double>(), 1 - m_shareOfFirst).reverse())
        / 2;

    const Eigen::ArrayXXd tally = splits.tally(lists, sizes).cast<double>();
    m_meanRatio = (tally.rowwise() * m_ratioOfCount.transpose()).rowwise().sum() / static_cast<double>(lists.rows());
    m_highestRatio = (tally.min(1).rowwise() * m_ratioOfCount.transpose()).rowwise().maxCoeff();
    const Vector inFirst =
        Vector::NullaryExpr(splits.rows(), [&](Index row) { return splits.inFirst(0, row) ? 1.F : 0.F; });
    for (const float share : means(inFirst))
        m_counts.push_back(std::lround(share * m_weights.sum()));
}

double ListTest::imbalance(Index list) const
{
    const double share = m_counts[list] / static_cast<double>(m_ratioOfCount.size() - 1);
    const double first = share / m_shareOfFirst;
    const double second = (1 - share) / (1 - m_shareOfFirst);
    return (first - second) / (first + second);
}

Indices ListTest::rowsOf(Index list) const
{
    return {&m_lists(list, 0), &m_lists(list, 0) + m_weights.size()};
}

Vector ListTest::means(const Vector &values) const
{
    Vector sums = Vector::Zero(m_lists.rows());
    for (Index list = 0; list < m_lists.rows(); ++list) {
        for (Index place = 0; place < m_weights.size(); ++place)
            sums[list] += m_weights[place] * values[m_lists(list, place)];
    }
    return sums / m_weights.sum();
}

} // namespace alignscope
