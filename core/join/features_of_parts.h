#pragma once

#include "core/join/join.h"

namespace alignscope {

/// Whether the parts are joined by links between them, as they are if their features differ or if they have known
/// pairs. Otherwise they are batches, which fields move within their features. Where the rows alone leave that open, a
/// fit between two parts decides. Throws Error if the settings contradict the parts.
bool needsLinks(const Parts &parts, const JoinSettings &settings, const JoinResult *onto);

} // namespace alignscope
