#pragma once

#include "core/align/stages/stage.h"
#include "core/judge/candidate.h"

namespace alignscope {

/// The candidate's Mapping with both one-sided maps.
///
/// Where the target was only normalised, the forward map is the trained one. Otherwise, and for the reverse direction,
/// it is fitted to the known pairs and the mutual matches: inverting the other side's chain would magnify just the
/// directions on which the sides disagree.
Mapping completeMapping(const Candidate &candidate);
/// Only the forward one.
Chain forwardMap(const Candidate &candidate);
double completionCost(const Shape &shape);

/// The same within a fraction of a second, for a run that was stopped: from fewer matches and, for wide data, between
/// subspaces of a few hundred dimensions.
Mapping completeMappingQuickly(const Candidate &candidate);

} // namespace alignscope
