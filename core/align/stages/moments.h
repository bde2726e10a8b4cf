#pragma once

#include "core/estimate/moments.h"
#include "core/judge/candidate.h"

namespace alignscope {

enum class Fit { Orthogonal, Reweighted };

/// Of the `matches`, and of the user's pairs. One of those counts for several matches, as far as the current map bears
/// it out, so that wrong ones fade.
Moments momentsOf(const Candidate &candidate, const RowPairs &matches, Fit fit);

} // namespace alignscope
