#pragma once

#include "core/analysis/landscape.h"
#include "core/model/mapping.h"
#include "core/model/problem.h"

namespace alignscope {

/// The losses as the mapped source is turned in the plane of two of the target's principal components, numbered from 0.
/// The mapping itself is at 0°. Uses the first `rows` of each side, whose square the time goes with, and reports
/// progress to the WorkScope.
/// Throws Error unless the components are two different ones of the shared space.
Landscape planeLandscape(const Problem &problem, const Mapping &mapping, Index first, Index second, Index rows = 1500);

} // namespace alignscope
