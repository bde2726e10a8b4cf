#pragma once

#include "core/align/methods.h"
#include "core/align/stages/match.h"

namespace alignscope {

/// Hamilton's method with the paper's settings, its variants and future work, and the baselines of its Table 1.
std::vector<Method> hamiltonMethods();

/// Yang's method with the paper's settings, and the baselines of its Table 1.
std::vector<Method> yangMethods();

/// Hamilton's match stage as mmd-net has it.
stage::Match mmdNetMatch();

} // namespace alignscope
