#pragma once

#include "core/data/embedding_set.h"

namespace alignscope {

/// The `count` source rows that are most worth a pair, given pairs for the rows `known`, best first.
///
/// A linear map is pinned down only along the rows that have pairs. Each suggestion is the frequent row that takes away
/// the most of what is still open, averaged over the frequent rows (greedy A-optimal design).
Indices suggestRows(const EmbeddingSet &source, const Indices &known, Index count);

} // namespace alignscope
