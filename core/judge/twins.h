#pragma once

#include "core/judge/candidate.h"

/// Where both sides hold the same items with little noise, the right map puts a row almost on top of its twin. In few
/// dimensions, where any map finds every row a near neighbour, that is the only sign that single rows correspond.
namespace alignscope {

/// How much nearer a mapped row's nearest target is than its second, as the mean logarithm of the ratio of their
/// squared distances, less the same among the targets themselves. It is about 0 without twins. Rows with a known pair
/// do not count, and it is 0 where the rows are so few that a map could be fitted to any twins.
double twinExcess(const Candidate &candidate);

constexpr double convincingTwinExcess = 0.5;

/// The candidate after a few rounds of iterative closest point (ICP), if those reach twins. It must be narrow.
std::optional<Candidate> lockedOntoTwins(Candidate candidate);

/// Up to this width a search for twins covers all training rows.
constexpr Index narrowWidth = 65;

} // namespace alignscope
