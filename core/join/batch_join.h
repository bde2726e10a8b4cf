#pragma once

#include "core/join/join.h"

namespace alignscope {

/// Moves each part within the features that all have. Fills in all of the result but its time.
void joinBatches(const Parts &parts, const JoinSettings &settings, const JoinResult *onto, JoinObserver &observer,
                 JoinResult &result);

} // namespace alignscope
