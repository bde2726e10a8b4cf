#pragma once

#include "core/data/side.h"
#include "core/model/chain.h"

/// Estimators turn weighted pairs of rows into chains. Known pairs and a search's own matches go through the same few.
namespace alignscope {

/// All that a linear estimator needs of weighted pairs. It is linear in them, so sets of pairs can be blended.
struct Moments
{
    Matrix cross; ///< Σ w·xᵀy.
    Matrix source; ///< Σ w·xᵀx. This and the next are empty where only a rotation is wanted.
    Matrix target;

    /// Row i of `x` belongs with row i of `y`. Each is scaled by the square root of its pair's weight.
    static Moments of(const MatrixView &x, const MatrixView &y);

    void add(const Moments &other, double weight);
};

struct Reweighting
{
    double stress = 0.5; ///< The power of its correlation by which each direction is scaled, on each side.
    double whitening = 0; ///< The share of the whitening that is not undone.
};

/// Artetxe et al. 2018: whiten both sides on the pairs, rotate them together, scale each direction by how well the
/// sides agree on it, and undo the whitening.
BySide<Chain> reweighted(const Moments &moments, const Reweighting &settings = {});

} // namespace alignscope
