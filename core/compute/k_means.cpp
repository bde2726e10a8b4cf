#include "core/compute/k_means.h"

#include "core/compute/rows.h"
#include "core/compute/top_k.h"

namespace alignscope {

Clusters kMeans(const MatrixView &rows, Index count, Random &random, const KMeansSettings &settings)
{
    if (rows.rows() > settings.mostRows)
        return kMeans(gather(rows, random.sample(rows.rows(), settings.mostRows)), count, random, settings);
    Clusters clusters{gather(rows, random.sample(rows.rows(), count)), {}};
    Matrix &centres = clusters.centres;
    for (int round = 0; round < settings.rounds; ++round) {
        const std::vector<std::int32_t> nearest = nearestCentres(rows, centres);
        // What an empty cluster keeps is its place.
        constexpr float trace = 1e-6F;
        centres *= trace;
        clusters.shares.setConstant(centres.rows(), trace);
        for (Index row = 0; row < rows.rows(); ++row) {
            centres.row(nearest[row]) += rows.row(row);
            ++clusters.shares[nearest[row]];
        }
        centres.array().colwise() /= clusters.shares.array();
        if (settings.spherical)
            makeUnit(centres);
    }
    clusters.shares /= clusters.shares.sum();
    return clusters;
}

std::vector<std::int32_t> nearestCentres(const MatrixView &rows, const Matrix &centres)
{
    const Neighbours nearest = nearestByDistance(rows, centres, 1);
    return {nearest.rows.data(), nearest.rows.data() + nearest.rows.size()};
}

double varianceBetween(const Clusters &clusters, const MatrixView &rows)
{
    return (clusters.centres.rowwise() - meanRow(rows)).rowwise().squaredNorm().dot(clusters.shares)
        / std::max(spreadOf(rows), 1e-30);
}

} // namespace alignscope
