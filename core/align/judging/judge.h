#pragma once

#include "core/judge/candidate.h"
#include "core/judge/verdict.h"

namespace alignscope {

/// The verdict on a finished state, but for its questions. docs/verdict.md has the rules. `forward` and `fittedPairs`
/// are as for holdOutPairs().
Verdict judge(const State &state, const Chain &forward, const RowPairs &fittedPairs, Random &random);

} // namespace alignscope
