#pragma once

#include "core/align/run_record.h"
#include "core/io/streams/files.h"
#include "core/model/problem.h"

namespace alignscope {

/// A saved map as a run on these sides, without a number. Where a side has the map's columns in another order, they are
/// matched by name, and the run's map takes and gives them in the side's own order. Throws Error.
std::shared_ptr<RunRecord> runOfMapFile(const Path &path, const Problem &problem);

} // namespace alignscope
