#pragma once

#include "core/align/judging/verdict.h"
#include "core/align/state.h"

namespace alignscope {

/// The verdict on a finished state, but for its questions. docs/verdict.md has the rules. `forward` and `fittedPairs`
/// are as for holdOutPairs().
Verdict judge(const State &state, const Chain &forward, const RowPairs &fittedPairs, Random &random);

} // namespace alignscope
