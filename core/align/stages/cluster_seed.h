#pragma once

#include "core/data/random.h"

namespace alignscope {

/// A first orthogonal map for two sets of unit rows that share no items, only their distribution (after
/// mini-vec2vec). It clusters each side, pairs the centres up so that their similarities among themselves agree, and
/// fits the pairs of many such clusterings at once.
Matrix seedFromClusters(const MatrixView &source, const MatrixView &target, Random &random);

} // namespace alignscope
