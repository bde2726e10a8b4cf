#pragma once

#include "core/join/batches.h"

namespace alignscope {

/// Measures the result's space, and fills in its parts, its check and its verdict.
void reportOnBatches(const std::vector<Batch> &batches, const RowPool &pool, const JoinResult *onto, Random &random,
                     JoinResult &result);

/// The first `count` rows of each block but one.
Matrix othersThan(const std::vector<Matrix> &blocks, size_t own, Index count);

} // namespace alignscope
