#pragma once

#include "core/compute/near_neighbours.h"

namespace alignscope {

/// Ways to split some pooled rows in two, and the counts that a permutation test needs of each. Split 0 is the one
/// that was observed. The others are random, and put as many rows into the first set.
class Splits
{
public:
    Splits(const std::vector<bool> &inFirst, Index permutations, Random &random);

    Index count() const { return m_count; }
    Index rows() const { return m_rows; }
    Index rowsInFirst() const { return m_rowsInFirst; }
    bool inFirst(Index split, Index row) const { return ((m_words[split / lanes][row] >> (split % lanes)) & 1U) != 0; }

    /// For each split, the sum of those of `values` that it puts into the first set. They are the rows from `firstRow`.
    Matrix sumsInFirst(Index firstRow, const MatrixView &values) const;

    /// How many of each group's rows are in the first set: splits × groups.
    Eigen::ArrayXXi countsInFirst(const std::vector<Indices> &groups) const;

    /// How one-sided `size` rows are, of which `inFirst` are in the first set: the logarithm of the likelihood ratio
    /// of Kulldorff's scan statistic. It is 0 if they are shared as all rows are.
    double oneSidedness(Index inFirst, Index size) const;

    /// How many lists have each count: splits × (1 + the sum of the sizes). A list's count is the number of its first
    /// `size` rows that are in the first set, summed over the `sizes`. They rise, and their sum is below 256.
    Eigen::ArrayXXi tally(const RowLists &lists, const Indices &sizes) const;

private:
    static constexpr Index lanes = 64;

    Index m_count;
    Index m_rows;
    Index m_rowsInFirst;
    std::vector<std::vector<std::uint64_t>> m_words; ///< For each 64 splits, a word for each row.
};

/// For each row, the logarithm of the sum of its entries' exponentials, without overflow.
Eigen::ArrayXd logSumOfExponentials(const Eigen::ArrayXXd &values);

/// Kulldorff's statistic for a part of `size` rows with `marked` marked ones, among `rows` with `allMarked`.
double logLikelihoodRatio(Index marked, Index size, Index allMarked, Index rows);

} // namespace alignscope
