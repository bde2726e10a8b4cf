#pragma once

#include "core/align/stages/stage.h"
#include "core/judge/candidate.h"

namespace alignscope {

/// The user's pairs and the mutual nearest neighbours, or nothing if the one-sided maps follow from the state's map.
RowPairs pairsForOneSidedMaps(const State &state);

/// The state's Mapping with both one-sided maps.
///
/// Where the target was only normalised, the forward map is the trained one. Otherwise, and for the reverse direction,
/// it is fitted to `pairs`: inverting the other side's chain would magnify just the directions on which the sides
/// disagree.
Mapping completeMapping(const State &state, const RowPairs &pairs);
/// The forward map that these pairs would give, if it were not the trained one.
Chain forwardFittedTo(const State &state, const RowPairs &pairs);
double completionCost(const Shape &shape);

/// The same within a fraction of a second, for a run that was stopped: from fewer matches and, for wide data, between
/// subspaces of a few hundred dimensions.
Mapping completeMappingQuickly(const State &state);

} // namespace alignscope
