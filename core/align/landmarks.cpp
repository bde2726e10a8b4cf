#include "core/align/landmarks.h"

#include "core/compute/rows.h"
#include "core/compute/top_k.h"

namespace alignscope {

Landmarks landmarksOf(const MatrixView &rows, Index count, Random &random)
{
    constexpr int rounds = 8;
    Landmarks landmarks{gather(rows, random.sample(rows.rows(), count)), {}};
    Matrix &points = landmarks.points;
    for (int round = 0; round < rounds; ++round) {
        const Neighbours nearest = topK(rows, points, 1, -points.rowwise().squaredNorm() / 2);
        // What an empty cluster keeps is its place.
        constexpr float trace = 1e-6F;
        points *= trace;
        landmarks.weights.setConstant(points.rows(), trace);
        for (Index row = 0; row < rows.rows(); ++row) {
            points.row(nearest.rows(row, 0)) += rows.row(row);
            ++landmarks.weights[nearest.rows(row, 0)];
        }
        points.array().colwise() /= landmarks.weights.array();
    }
    landmarks.weights /= landmarks.weights.sum();
    const RowVector mean = meanRow(rows);
    landmarks.explained =
        (points.rowwise() - mean).rowwise().squaredNorm().dot(landmarks.weights) / std::max(spreadOf(rows), 1e-30);
    return landmarks;
}

double spreadOf(const MatrixView &rows)
{
    return (rows.rowwise() - meanRow(rows)).rowwise().squaredNorm().cast<double>().mean();
}

} // namespace alignscope
