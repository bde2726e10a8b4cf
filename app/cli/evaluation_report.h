#pragma once

#include "app/cli/command.h"
#include "core/retrieve/precision.h"

namespace alignscope::cli {

Report evaluationReport(const Evaluation &evaluation, Retrieval rule);

} // namespace alignscope::cli
