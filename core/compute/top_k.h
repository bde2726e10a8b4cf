#pragma once

#include "core/data/matrix.h"

#include <cstdint>

namespace alignscope {

/// For each query, its k best rows and their scores, best first. Equal scores go to the lower row.
struct Neighbours
{
    Matrix scores;
    Eigen::Matrix<std::int32_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> rows;

    /// Each query's mean score over its best `count` rows.
    Vector meanScores(Index count) const;
};

/// The k rows of `candidates` with the highest query·candidate + bias[candidate], in tiles. k is clamped to their
/// number. `bias` may be empty. Inputs must be finite.
Neighbours topK(const MatrixView &queries, const MatrixView &candidates, Index k, const Vector &bias = {});

/// The k nearest by Euclidean distance. Rows should be centred, since distances come from products.
inline Neighbours nearestByDistance(const MatrixView &queries, const MatrixView &candidates, Index k)
{
    return topK(queries, candidates, k, -candidates.rowwise().squaredNorm() / 2);
}

struct TwoWayNeighbours
{
    Neighbours forward; ///< Of each row of `a`, among `b`.
    Neighbours backward;
};

/// topK(a, b, k) and topK(b, a, k) from one pass over the products.
TwoWayNeighbours topKBothWays(const MatrixView &a, const MatrixView &b, Index k);

} // namespace alignscope
