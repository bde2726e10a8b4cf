#pragma once

#include "core/compute/top_k.h"

namespace alignscope {

/// topK(rows, rows, k) for rows of length 1 and k up to 30, so a row is usually first in its own list.
///
/// For many wide rows, int8 products between all rows pick 60 candidates each, which are rescored in float32. That is
/// about three times as fast, and misses about one neighbour in a hundred, mostly the last ones.
Neighbours neighboursAmongThemselves(const MatrixView &rows, Index k);

} // namespace alignscope
