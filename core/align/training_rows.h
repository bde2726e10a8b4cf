#pragma once

#include "core/judge/candidate.h"
#include "core/model/problem.h"
#include "core/model/recipe.h"

namespace alignscope {

/// The state before a recipe's first stage: the rows and the pairs that it learns from. Identical vectors count once.
/// Throws Error for a side that is too wide.
State initialState(const Problem &problem, const Recipe &recipe, std::uint64_t seed,
                   std::vector<std::string> &warnings);

} // namespace alignscope
