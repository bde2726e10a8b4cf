#pragma once

#include "core/data/random.h"

namespace alignscope {

/// Up to `count` centres by Lloyd's algorithm, fitted to a sample of the rows. Among equal rows, some may be equal.
Matrix kMeans(const MatrixView &rows, Index count, Random &random);

/// For each row, the nearest centre by Euclidean distance.
std::vector<std::int32_t> nearestCentres(const MatrixView &rows, const Matrix &centres);

} // namespace alignscope
