#pragma once

#include "core/data/random.h"

namespace alignscope {

/// A few weighted points that stand for many rows.
struct Clusters
{
    Matrix centres;
    Vector shares; ///< Of the rows, for each centre.
};

struct KMeansSettings
{
    /// Centres that only sum the rows up need few. Those that must match another clustering's need more.
    int rounds = 8;
    bool spherical = false; ///< For rows of length 1: the centres keep that length too.
    Index mostRows = std::numeric_limits<Index>::max(); ///< Of more, a random sample is taken.
};

/// For cells that only divide many rows up: fitted to as many as their centres need.
inline KMeansSettings onSampleFor(Index count)
{
    return {.rounds = 10, .mostRows = std::max<Index>(5000, 30 * count)};
}

/// At most `count` clusters by Lloyd's algorithm, from random rows. Among equal rows, some centres may be equal.
Clusters kMeans(const MatrixView &rows, Index count, Random &random, const KMeansSettings &settings = {});

/// For each row, the nearest centre by Euclidean distance.
std::vector<std::int32_t> nearestCentres(const MatrixView &rows, const Matrix &centres);

/// The share of the rows' variance that lies between their clusters.
double varianceBetween(const Clusters &clusters, const MatrixView &rows);

} // namespace alignscope
