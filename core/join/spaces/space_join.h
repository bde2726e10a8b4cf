#pragma once

#include "core/join/join.h"

namespace alignscope {

/// Links the parts, and builds one space from the links that hold. Fills in all of the result but its time.
void joinSpaces(const Parts &parts, const JoinResult *onto, JoinObserver &observer, JoinResult &result);

} // namespace alignscope
