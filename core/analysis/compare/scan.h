#pragma once

#include "core/analysis/compare/list_test.h"
#include "core/analysis/compare/pool.h"

namespace alignscope {

/// Rows of a pool among which one side is far commoner than among all.
struct Patch
{
    Indices rows;
    Side richer = Side::Source;
    /// The share of the splits in which the same search found anything as one-sided as the best part of this.
    double pValue = 1;
};

/// The search for one-sided places, among each row's neighbourhood and clump, and among k-means cells of several sizes.
class Scan
{
public:
    /// As many neighbours as each row's list should have, itself among them.
    static constexpr Index listLength = 40;

    /// The lists and the splits must outlive it. Reports progress to the WorkScope.
    Scan(const Pool &pool, const RowLists &neighbours, const Splits &splits, Random &random);
    Scan(const Scan &) = delete;
    Scan &operator=(const Scan &) = delete;

    /// For each split, the logarithm of the Bayes factor for new rows in some neighbourhood or clump.
    Eigen::ArrayXd ofNeighbourhoods() const;
    /// For each split, how one-sided its most one-sided cell is.
    const Eigen::ArrayXd &ofCells() const { return m_ofCells; }

    /// At each row, (first − second) / (first + second) of the two sides' densities. It is drawn toward 0 where
    /// chance explains it, and smoothed over the row's neighbours.
    const Vector &witness() const { return m_witness; }

    /// Those whose p-value is at most `level`, the most one-sided first. They share no row.
    std::vector<Patch> patches(double level) const;

private:
    void scanCells(const Pool &pool, Random &random);
    Vector smoothedWitness() const;
    double pValueOf(double logRatio) const;
    Patch patchOf(Indices rows) const;
    double oneSidednessOf(const Indices &rows) const;
    void trim(Patch &patch) const;
    std::vector<Patch> passingLists(double level) const;
    std::vector<Patch> neighbourhoodPatches(double level) const;

    const Splits &m_splits;
    RowLists m_clumps;
    ListTest m_amongNearest;
    ListTest m_amongNeighbours;
    ListTest m_amongClumps;
    std::vector<Indices> m_cells;
    Eigen::ArrayXd m_ofCells;
    std::vector<double> m_highest; ///< The logarithm of each split's highest likelihood ratio, sorted.
    Vector m_witness;
};

} // namespace alignscope
