#pragma once

#include "core/compute/k_means.h"

namespace alignscope {

/// Lowers MMD² between two weighted clouds over the orthogonal maps. Their self terms do not depend on the map, so it
/// raises the overlap Σ wᵢ·vⱼ·k(xᵢW, yⱼ): each step is Procrustes on all couples, weighted by their kernel values.
struct MmdClimb
{
    Clusters source; ///< Both have a spread of about 1, and the same width.
    Clusters target;
    Matrix pull; ///< Σ w·xᵀy over known pairs, which each step adds.

    /// The same on the first coordinates alone.
    MmdClimb narrowed(Index width) const;

    /// The kernel's σ² falls from `firstVariance` to groupVariance in the first half of the steps. It ends early once
    /// the map is still.
    Matrix from(Matrix turn, int steps, double firstVariance) const;

    /// Biased, between the clusters.
    double mmdAt(const Matrix &turn) const;
};

} // namespace alignscope
