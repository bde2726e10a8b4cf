#pragma once

#include "core/align/run_record.h"
#include "core/join/join.h"
#include "core/report/report.h"

namespace alignscope {

/// All but the command. The atlas shows the `parts`, and the table also those that they were joined onto.
HtmlReport joinReport(const Parts &parts, const JoinResult &result, const RunLog &log, bool withLabels);

} // namespace alignscope
