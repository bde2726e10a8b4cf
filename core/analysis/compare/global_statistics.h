#pragma once

#include "core/analysis/compare/pool.h"
#include "core/compute/splits.h"

namespace alignscope {

/// How far apart the two sets are as wholes: a value for each split.
struct GlobalStatistics
{
    Eigen::ArrayXd mmd; ///< The unbiased MMD², with the kernel seen through a few landmark rows (Nyström's method).
    Eigen::ArrayXd shift; ///< The squared distance between the means, with the widest directions scaled down.
    /// The logarithm of the Bayes factor for a shift along one of the widest principal axes, but for a constant.
    Eigen::ArrayXd axes;
    Eigen::ArrayXd column; ///< The largest squared shift of one dimension, in its own standard errors.
    Eigen::ArrayXd spread; ///< The squared difference between the rows' mean logarithmic distances from the centre.
    /// Of the observed split: the MMD, over the root mean square distance of a row from its own set's mean, both in
    /// the kernel's feature space.
    double effect = 0;
};

/// In time that is linear in the rows. Each side needs two rows. Reports progress to the WorkScope.
GlobalStatistics globalStatistics(const Pool &pool, const Splits &splits);

} // namespace alignscope
