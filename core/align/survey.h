#pragma once

#include "core/model/problem.h"

namespace alignscope {

/// The problem's size, with the traits that `auto` plans from. They are measured on a thousand rows or two, the same at
/// every call, in a moment that a stop does not cut short.
ProblemSize surveyed(const Problem &problem);

} // namespace alignscope
