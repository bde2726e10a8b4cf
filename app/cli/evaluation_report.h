#pragma once

#include "app/cli/command.h"
#include "core/retrieve/partner_ranks.h"

namespace alignscope::cli {

Report evaluationReport(const RankedEvaluation &evaluation, Retrieval rule, const Terms &terms);

/// Adds the precision for each value, or range of values, of one of the queries' columns.
void addBreakdown(Report &report, const Evaluation &evaluation, const Column &column);

} // namespace alignscope::cli
