#pragma once

#include "core/analysis/compare/compare.h"
#include "core/report/report.h"

namespace alignscope {

/// All but the command. The atlas and the regions are those of the clearest difference.
HtmlReport comparisonReport(const SampleComparison &comparison, bool withLabels);

} // namespace alignscope
