#pragma once

#include "core/analysis/compare/pool.h"
#include "core/compute/splits.h"

namespace alignscope {

/// Rows of a pool among which one side is far commoner than among all.
struct Patch
{
    Indices rows;
    Side richer = Side::Source;
    /// The share of the splits in which the same search found anything as one-sided as the best part of this.
    double pValue = 1;
};

/// The search for one-sided places, among each row's neighbourhoods and among k-means cells of several sizes.
class Scan
{
public:
    /// As many neighbours as each row's list should have, itself among them.
    static constexpr Index listLength = 40;

    /// The lists and the splits must outlive it.
    Scan(const Pool &pool, const decltype(Neighbours::rows) &lists, const Splits &splits, Random &random);

    /// For each size of neighbourhood and each split, how one-sided its few most one-sided neighbourhoods are.
    const std::vector<Eigen::ArrayXd> &ofNeighbourhoods() const { return m_ofNeighbourhoods; }
    /// For each split, how one-sided its most one-sided cell is.
    const Eigen::ArrayXd &ofCells() const { return m_ofCells; }

    /// At each row, (first − second) / (first + second) of the two sides' densities, smoothed over its neighbours.
    const Vector &witness() const { return m_witness; }

    /// Those whose p-value is at most `level`, the most one-sided first. They share no row.
    std::vector<Patch> patches(double level) const;

private:
    void scanCells(const Pool &pool, Random &random);
    Patch patchOf(Indices rows) const;
    double oneSidednessOf(const Indices &rows) const;
    void trim(Patch &patch) const;
    std::vector<Patch> neighbourhoodPatches(double level) const;

    const decltype(Neighbours::rows) &m_lists;
    const Splits &m_splits;
    Indices m_sizes;
    std::vector<Indices> m_cells;
    std::vector<Eigen::ArrayXd> m_ofNeighbourhoods;
    Eigen::ArrayXd m_ofCells;
    std::vector<double> m_highest; ///< The most one-sided place of each split, sorted.
    Vector m_witness;
};

} // namespace alignscope
