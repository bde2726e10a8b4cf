#pragma once

#include "core/data/random.h"

namespace alignscope {

/// A few weighted points that stand for many rows: the centres of k-means.
struct Landmarks
{
    Matrix points;
    Vector weights; ///< The share of the rows that is nearest to each.
    double explained = 0; ///< The share of the rows' variance that lies between the landmarks.
};

/// At most `count` of them.
Landmarks landmarksOf(const MatrixView &rows, Index count, Random &random);

/// The mean squared distance of the rows from their mean.
double spreadOf(const MatrixView &rows);

} // namespace alignscope
