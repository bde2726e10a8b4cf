#pragma once

#include "core/align/run_record.h"
#include "core/report/report.h"

namespace alignscope {

/// A chart for each of the run's curves.
std::vector<Chart> chartsOf(const RunLog &log);

/// All but the command. `test` may be empty. Throws Error if the sides do not have the map's widths.
HtmlReport runReport(const BySide<std::string> &names, const Problem &problem, const FitResult &result,
                     const RunLog &log, const Lexicon &test, bool withLabels);

} // namespace alignscope
