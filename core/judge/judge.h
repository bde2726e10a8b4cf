#pragma once

#include "core/judge/choice.h"

namespace alignscope {

/// The verdict on the winner, but for its questions. docs/methods.md has the rules. `measured` is what the choice knew
/// of it, with its evidence, and `scores` are those of all candidates.
Verdict judge(const Candidate &winner, const Assessment &measured, std::vector<CandidateScore> scores,
              std::optional<double> explained, Random &random);

} // namespace alignscope
