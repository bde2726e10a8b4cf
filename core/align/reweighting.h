#pragma once

#include "core/align/state.h"

namespace alignscope {

/// Sets the state's two maps from pairs of its working rows (Artetxe et al. 2018): whiten both sides on the pairs,
/// rotate them together, scale each direction by how well the sides agree on it, and undo the whitening.
void reweight(State &state, const RowPairs &pairs);

} // namespace alignscope
