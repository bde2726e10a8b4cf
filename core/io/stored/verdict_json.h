#pragma once

#include "core/io/streams/json.h"
#include "core/judge/verdict.h"

namespace alignscope {

/// `grain`, `modes`, `questions` and `explained`, as reports, maps and workspaces hold them.
Json findingsOf(const Verdict &verdict);

/// The verdict with those of these keys that the object has. Throws Error for a value of the wrong type.
Verdict withFindings(Verdict verdict, const Json &object);

} // namespace alignscope
