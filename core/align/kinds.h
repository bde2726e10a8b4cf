#pragma once

#include "core/compute/kernel_means.h"
#include "core/data/lexicon.h"
#include "core/data/random.h"

namespace alignscope {

/// The clusters of one side that gaps keep apart.
struct Kinds
{
    Matrix centres; ///< Of the largest 16 at most, in the side's principal components.
    RowGroups ofRow;
};

/// Merges fine k-means cells wherever no gap lies between two.
Kinds kindsOf(const MatrixView &rows, Random &random);

/// The kinds of two sides whose distances from each other agree, up to one scale, far better than chance would have
/// it. No rotation or shift changes those distances, and neither do the other kinds. It may be empty.
RowPairs commonKinds(const Matrix &sourceCentres, const Matrix &targetCentres);

} // namespace alignscope
