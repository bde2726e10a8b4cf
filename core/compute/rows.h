#pragma once

#include "core/data/matrix.h"

/// Small operations on sets of row vectors.
namespace alignscope {

/// Scales each row to length 1. A zero row stays zero.
void makeUnit(MatrixSpan rows);
Matrix unitRows(Matrix rows);

/// Summed in double precision.
RowVector meanRow(const MatrixView &rows);
Matrix centred(Matrix rows);
double meanLength(const MatrixView &rows);
/// The mean squared distance of the rows from their mean.
double spreadOf(const MatrixView &rows);

/// The value below which that share of them lies. There must be at least one.
float quantileOf(Vector values, double share);
inline float medianOf(Vector values)
{
    return quantileOf(std::move(values), 0.5);
}
/// The mean over its standard error. It is 0 for fewer than two values, or if all are 0.
double standardErrorsAboveZero(const Eigen::ArrayXf &values);

Matrix gather(const MatrixView &rows, const Indices &which);
/// One below the other. There must be at least one.
Matrix stacked(const std::vector<Matrix> &blocks);
/// min(rows, count) numbers below `rows`, evenly spaced from 0.
Indices evenlySpaced(Index rows, Index count);
/// The first `count` rows, or all if there are fewer.
MatrixView leading(const MatrixView &rows, Index count);

/// In tiles that fit a cache, which Eigen's own is not.
Matrix transposed(const MatrixView &matrix);

/// Pseudo-random entries between −1 and 1, the same at every call.
Matrix fixedNoise(Index rows, Index columns);

/// Of each entry. The power is 0 or more.
Matrix wholePower(const Matrix &values, int power);

} // namespace alignscope
