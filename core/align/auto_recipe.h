#pragma once

#include "core/model/problem.h"
#include "core/model/recipe.h"

namespace alignscope {

/// The stages of `auto`. docs/methods.md says why each is there.
Stages autoStages(const ProblemSize &size);
OptionValues autoRunOptions(const ProblemSize &size);

} // namespace alignscope
