#pragma once

#include "core/model/problem.h"

namespace alignscope {

/// Whether column i means the same on both sides, which must have one width. Equal widths or names prove nothing.
///
/// The columns as they stand must bring the sides closer than two nulls do: columns with random signs, which is all
/// that separates two sides that each have their own principal components, and columns in random order.
Traits::Features featuresByRows(const BySide<Matrix> &samples);

/// The same from rows that belong together. Each column must go with its own on the other side more than with the rest,
/// a shift must predict a partner better than the mean does, and a rotation must add little to that on pairs that it
/// was not fitted to.
bool pairsShowSameFeatures(const BySide<Matrix> &pairs);

} // namespace alignscope
