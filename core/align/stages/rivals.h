#pragma once

#include "core/judge/candidate.h"

namespace alignscope {

/// Of clearly different maps between the same rows, the likeliest by MMD and the user's pairs. Its `modes` are those
/// that are nearly as likely. With `keepFirst`, the first is chosen if it is one of them.
State likeliestOf(std::vector<State> candidates, bool keepFirst = false);

} // namespace alignscope
