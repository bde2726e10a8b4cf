#pragma once

#include "core/compute/k_means.h"
#include "core/estimate/moments.h"

/// Canonical correlation analysis (CCA): a matrix for each side, into the directions along which pairs correlate most.
namespace alignscope {

struct CcaSettings
{
    /// Added to each variance, as a share of the side's total variance. More trusts only the leading components.
    double ridge = 0.002;
    /// Each direction is scaled by this power of its correlation. More leaves only the best few.
    double stress = 3;
};

BySide<Matrix> cca(const Moments &moments, const CcaSettings &settings);
/// The same for centred rows that belong together, at a cost that follows the fewer of the rows and the columns.
BySide<Matrix> cca(const MatrixView &x, const MatrixView &y, const CcaSettings &settings);

/// Of all couples of two sides' centres, each weighed by how near the `maps` bring it. The weights sum to 1.
Moments coupledMoments(const BySide<Clusters> &clusters, const BySide<Matrix> &maps);

/// CCA that also lowers the Maximum Mean Discrepancy (MMD) between all rows of the two sides, summed up by `clusters`.
///
/// Whitening holds MMD's terms within a side nearly fixed, so each round raises the term between them: it weighs all
/// couples of centres by the kernel, balances those weights so that each centre nearly keeps its share (Sinkhorn), and
/// solves CCA for the couples and the pairs together.
BySide<Matrix> ccaWithMmd(const MatrixView &x, const MatrixView &y, const BySide<Clusters> &clusters, Index rounds,
                          const CcaSettings &settings);

} // namespace alignscope
