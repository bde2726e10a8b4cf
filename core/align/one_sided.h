#pragma once

#include "core/align/stages/stage.h"
#include "core/align/state.h"

namespace alignscope {

/// The state's Mapping with both one-sided maps.
///
/// Where the target was only normalised, the forward map is the trained one. Otherwise, and for the reverse direction,
/// it is the orthogonal map for the user's pairs and the mutual nearest neighbours: inverting the other side's chain
/// would magnify just the directions on which the sides disagree.
Mapping completeMapping(const State &state);
double completionCost(const Shape &shape);

/// The same within a fraction of a second, for a run that was stopped: from fewer matches and, for wide data, between
/// subspaces of a few hundred dimensions.
Mapping completeMappingQuickly(const State &state);

} // namespace alignscope
