#pragma once

#include "core/data/random.h"
#include "core/model/chain.h"

#include <functional>

namespace alignscope {

/// Breiman's forest, regressing all of `y` at once. Each tree grows on a bootstrap sample until a leaf holds one row,
/// and each split is the best of `tried` random columns. `onTrees` hears the forest so far, a few times.
void growForest(const Matrix &x, const Matrix &y, Index trees, Index tried, Random &random,
                const std::function<void(const Chain &, double progress)> &onTrees);

} // namespace alignscope
