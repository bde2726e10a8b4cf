#pragma once

#include "core/data/matrix.h"

#include <cstdint>

namespace alignscope {

/// For each row its group, from 0, or noGroup. Empty if no row has one.
using RowGroups = std::vector<std::int32_t>;
constexpr std::int32_t noGroup = -1;

/// Which pivots a query leaves out.
struct PivotMask
{
    bool sameRows = false; ///< Query i is pivot i, and leaves itself out.
    /// A query with a group sees only the pivots of that group or, if there is none, those without a group.
    RowGroups ofQueries = {};
    RowGroups ofPivots = {};
};

/// What a Gaussian kernel exp(−‖x − p‖² / 2σ²) sees of some pivots p from each query x.
struct KernelMeans
{
    Eigen::ArrayXf logDensity; ///< Of the mean kernel value. Hugely negative for a query that sees no pivot.
    Matrix means; ///< The pivots' kernel-weighted mean. Less x, that is σ² times the slope of the log density.
};

/// Exact however far a query lies from the pivots. Rows should be centred, since distances come from products.
KernelMeans kernelMeans(const MatrixView &queries, const MatrixView &pivots, double variance,
                        const PivotMask &mask = {});

/// ‖a − b‖² for each row of `a` and each of `b`. Rows should be centred.
Matrix squaredDistances(const MatrixView &a, const MatrixView &b);

/// The median squared distance from a row to its neighbour at a twentieth of the rows: the size of a neighbourhood that
/// does not shrink as rows are added. Never 0.
double neighbourhoodSize(const MatrixView &rows);

} // namespace alignscope
