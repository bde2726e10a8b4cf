#pragma once

#include "core/compute/scheduler.h"

#include <cmath>

namespace alignscope {

/// Runs `work`, whose progress from 0 to 1 is reported as that of the whole from `from` to `to`.
template <typename Work>
auto asPart(double from, double to, Work work)
{
    const WorkScope &whole = WorkScope::current();
    WorkScope part(whole.stopToken(), [&](double fraction) { whole.report(std::lerp(from, to, fraction)); });
    part.onCheckpoint([&] { whole.checkpoint(); });
    return work();
}

} // namespace alignscope
