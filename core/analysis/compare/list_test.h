#pragma once

#include "core/compute/splits.h"

namespace alignscope {

/// Asks of each list of rows whether one side has new rows there. The nearer a row is to the head of the list, the
/// likelier it is to be one of them: it counts once for each of some nested sizes that it is within.
class ListTest
{
public:
    /// The sizes rise, and their sum is below 256. The lists and the splits must outlive it.
    ListTest(const RowLists &lists, Indices sizes, const Splits &splits);

    /// For each split, the mean of the lists' likelihood ratios, which is the Bayes factor for a change at any of them.
    const Eigen::ArrayXd &meanRatio() const { return m_meanRatio; }
    /// For each split, the highest of them.
    const Eigen::ArrayXd &highestRatio() const { return m_highestRatio; }

    /// These two are of the observed split.
    double ratio(Index list) const { return m_ratioOfCount[m_counts[list]]; }
    /// (first − second) / (first + second), of the shares of their rows that the two sides have there.
    double imbalance(Index list) const;

    Indices rowsOf(Index list) const;
    Index headOf(Index list) const { return m_lists(list, 0); }

    /// For each list, the weighted mean of its rows' values.
    Vector means(const Vector &values) const;

private:
    const RowLists &m_lists;
    Eigen::ArrayXf m_weights;
    double m_shareOfFirst;
    Eigen::ArrayXd m_ratioOfCount;
    std::vector<std::uint8_t> m_counts;
    Eigen::ArrayXd m_meanRatio;
    Eigen::ArrayXd m_highestRatio;
};

} // namespace alignscope
