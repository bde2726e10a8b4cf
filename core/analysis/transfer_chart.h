#pragma once

#include "core/analysis/chart.h"
#include "core/analysis/transfer.h"

namespace alignscope {

/// The confusion matrix if there is one. For measurements that the source has too, its own against the transferred
/// ones. Otherwise how many rows got each value.
Chart transferChart(const Transfer &transfer, const EmbeddingSet &source);

} // namespace alignscope
