#include "core/analysis/layout/placing.h"

#include "core/analysis/layout/tsne.h"
#include "core/compute/k_means.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/compute/top_k.h"

#include <atomic>
#include <numeric>

namespace alignscope {
namespace {

constexpr Index placingNeighbours = 8;

/// The squared distance within which anchors count as lying together: that of a few of them, if they were spread
/// evenly.
float squaredReach(const Matrix &places)
{
    const float side = (places.colwise().maxCoeff() - places.colwise().minCoeff()).maxCoeff();
    return std::max(4 * side * side / static_cast<float>(places.rows()), 1e-12F);
}

/// Starts at the neighbour that has most of the others around it, and takes one step of mean shift from there.
Matrix placeByNeighbours(const MatrixView &rows, const MatrixView &anchors, const Matrix &places, float reach)
{
    const Neighbours nearest = topK(rows, anchors, placingNeighbours);
    Matrix placed(rows.rows(), 2);
    parallelRows(rows.rows(), 1024, [&](Index first, Index count) {
        for (Index row = first; row < first + count; ++row) {
            const Eigen::ArrayXf weights = neighbourWeights(nearest.scores.row(row).transpose(), 5);
            const Eigen::ArrayXf x = places(nearest.rows.row(row), 0);
            const Eigen::ArrayXf y = places(nearest.rows.row(row), 1);
            Eigen::ArrayXf best = Eigen::ArrayXf::Zero(x.size());
            Eigen::ArrayXf pulls = best;
            for (Index i = 0; i < x.size(); ++i) {
                pulls = weights / (1 + ((x - x[i]).square() + (y - y[i]).square()) / reach);
                if (pulls.sum() > best.sum())
                    best = pulls;
            }
            placed.row(row) << (best * x).sum() / best.sum(), (best * y).sum() / best.sum();
        }
    });
    return placed;
}

Matrix placeByCells(const MatrixView &rows, const MatrixView &anchors, const Matrix &places, float reach)
{
    constexpr Index cellCount = 256;
    constexpr Index cellsOfAnchor = 8;
    constexpr Index blockRows = 4096;
    Random random(0);
    const Matrix centres = unitRows(kMeans(anchors, cellCount, random, onSampleFor(cellCount)).centres);
    std::vector<Indices> anchorsOfCell(cellCount);
    const Neighbours cells = topK(anchors, centres, cellsOfAnchor);
    for (Index anchor = 0; anchor < anchors.rows(); ++anchor) {
        for (const std::int32_t cell : cells.rows.row(anchor))
            anchorsOfCell[cell].push_back(anchor);
    }
    // No row may go to a cell without anchors.
    Vector bias(cellCount);
    for (Index cell = 0; cell < cellCount; ++cell)
        bias[cell] = anchorsOfCell[cell].empty() ? -4 : 0;
    std::vector<Indices> rowsOfCell(cellCount);
    const Neighbours own = topK(rows, centres, 1, bias);
    for (Index row = 0; row < rows.rows(); ++row)
        rowsOfCell[own.rows(row, 0)].push_back(row);

    Matrix placed(rows.rows(), 2);
    std::atomic<Index> done = 0;
    parallelFor(cellCount, [&](Index cell, int) {
        const Matrix candidates = gather(anchors, anchorsOfCell[cell]);
        const Matrix theirPlaces = gather(places, anchorsOfCell[cell]);
        const Indices &all = rowsOfCell[cell];
        for (Index first = 0; first < std::ssize(all); first += blockRows) {
            const Indices block(all.begin() + first, all.begin() + std::min(first + blockRows, std::ssize(all)));
            placed(block, Eigen::all) = placeByNeighbours(gather(rows, block), candidates, theirPlaces, reach);
            WorkScope::current().report(static_cast<double>(done += std::ssize(block))
                                        / static_cast<double>(rows.rows()));
        }
    });
    return placed;
}

} // namespace

Indices representativeRows(Index rows, Index count)
{
    Indices chosen(rows <= count ? rows : count / 2);
    std::iota(chosen.begin(), chosen.end(), 0);
    if (const Index first = std::ssize(chosen); first < rows) {
        for (const Index row : evenlySpaced(rows - first, count - first))
            chosen.push_back(first + row);
    }
    return chosen;
}

Matrix placeAmong(const MatrixView &rows, const MatrixView &anchors, const Matrix &places)
{
    const bool many = rows.rows() > 10000 && anchors.rows() > 10000;
    return (many ? placeByCells : placeByNeighbours)(rows, anchors, places, squaredReach(places));
}

} // namespace alignscope
