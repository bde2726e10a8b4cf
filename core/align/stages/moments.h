#pragma once

#include "core/align/state.h"

namespace alignscope {

/// All that a closed-form fit needs of weighted pairs of working rows. It is linear in them, so rounds can be averaged.
struct Moments
{
    Matrix cross; ///< Σ w·xᵀy.
    Matrix source; ///< Σ w·xᵀx. This and the next are empty unless they were asked for.
    Matrix target;

    /// Adds `share` of an earlier round's.
    void remember(const Moments &earlier, double share);
};

enum class Fit { Orthogonal, Reweighted };

/// Of the `matches`, and of the user's pairs. One of those counts for several matches, as far as the current map bears
/// it out, so that wrong ones fade.
Moments momentsOf(const State &state, const RowPairs &matches, Fit fit);

struct Reweighting
{
    double stress = 0.5; ///< The power of its correlation by which each direction is scaled, on each side.
    double whitening = 0; ///< The share of the whitening that is not undone.
};

/// Sets the state's two maps (Artetxe et al. 2018): whiten both sides on the pairs, rotate them together, scale each
/// direction by how well the sides agree on it, and undo the whitening.
void reweight(State &state, const Moments &moments, const Reweighting &settings = {});

} // namespace alignscope
