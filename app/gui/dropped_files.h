#pragma once

#include "widgets/forms/files_form.h"

namespace alignscope {

/// Tells vectors from pair lists. Text can be either, so its first rows are read: call it in a job.
DroppedFiles sortDroppedFiles(const std::vector<Path> &paths);

} // namespace alignscope
