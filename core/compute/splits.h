#pragma once

#include "core/compute/kernel_means.h"
#include "core/compute/top_k.h"
#include "core/data/random.h"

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
    Eigen::ArrayXXi countsInFirst(const RowGroups &groupOfRow, Index groups) const;

    /// How one-sided `size` rows are, of which `inFirst` are in the first set: the logarithm of the likelihood ratio
    /// of Kulldorff's scan statistic. It is 0 if they are shared as all rows are.
    double oneSidedness(Index inFirst, Index size) const;

    /// For each of the `sizes`, the oneSidedness() of the `kept` most one-sided neighbourhoods: splits × kept, the
    /// largest first. A neighbourhood is the first rows of a list. The sizes rise, and stay below 256.
    std::vector<Matrix> mostOneSided(const decltype(Neighbours::rows) &lists, const Indices &sizes, Index kept) const;

private:
    static constexpr Index lanes = 64;

    Index m_count;
    Index m_rows;
    Index m_rowsInFirst;
    std::vector<std::vector<std::uint64_t>> m_words; ///< For each 64 splits, a word for each row.
};

/// Kulldorff's statistic for a part of `size` rows with `marked` marked ones, among `rows` with `allMarked`.
double logLikelihoodRatio(Index marked, Index size, Index allMarked, Index rows);

} // namespace alignscope
