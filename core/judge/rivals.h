#pragma once

#include "core/judge/candidate.h"

namespace alignscope {

/// A map that is less likely than the best by more than this, in log-odds, is no rival to it.
constexpr double rivalMargin = 2.2;

/// Two maps that make more than this share of the same matches are one mode.
constexpr double shareOfOneMode = 0.35;

/// Of clearly different maps between the same rows, the likeliest by MMD and the user's pairs. Its rivals are those
/// that are nearly as likely. With `keepFirst`, the first is chosen if it is one of them.
Candidate likeliestOf(std::vector<Candidate> maps, bool keepFirst = false);

} // namespace alignscope
