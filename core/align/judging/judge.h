#pragma once

#include "core/align/judging/verdict.h"
#include "core/align/state.h"

namespace alignscope {

Verdict judge(const State &state, Random &random);

} // namespace alignscope
