#pragma once

#include "core/align/state.h"

namespace alignscope {

/// The state's Mapping with both one-sided maps.
///
/// Where the target was only normalised, the forward map is the trained one. Otherwise, and for the reverse direction,
/// it is fitted on the user's pairs and the mutual neighbours among the first `rows` rows: inverting the other side's
/// chain would magnify just the directions on which the sides disagree.
Mapping completeMapping(const State &state, Index rows);

} // namespace alignscope
