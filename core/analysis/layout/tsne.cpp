#include "core/analysis/layout/tsne.h"

#include "core/analysis/layout/own_neighbours.h"
#include "core/compute/scheduler.h"

namespace alignscope {

Eigen::ArrayXf neighbourWeights(const Eigen::ArrayXf &cosines, float perplexity)
{
    const Eigen::ArrayXf gaps =
        (cosines.maxCoeff() - cosines) / std::max(cosines.maxCoeff() - cosines.minCoeff(), 1e-6F);
    Eigen::ArrayXf weights(gaps.size());
    // Bisection on log β.
    float logSharpness = 2;
    float stride = 3;
    for (int round = 0; round < 10; ++round, stride /= 2) {
        const float sharpness = std::exp(logSharpness);
        weights = (-sharpness * gaps).max(-30).exp();
        const float total = weights.sum();
        weights /= total;
        const float entropy = std::log(total) + sharpness * (weights * gaps).sum();
        logSharpness += entropy > std::log(perplexity) ? stride : -stride;
    }
    return weights;
}

Affinities neighbourAffinities(const MatrixView &rows)
{
    // A lower perplexity than the usual 30 keeps more of the ten nearest, and needs a shorter search.
    constexpr Index mostNeighbours = 24;
    constexpr float usualPerplexity = 12;
    const Index count = std::min(mostNeighbours, rows.rows() - 1);
    const float perplexity = std::min(usualPerplexity, 1 + static_cast<float>(count) / 2);
    const Neighbours nearest = neighboursAmongThemselves(rows, count + 1);
    std::vector<Eigen::Triplet<float>> entries(2 * rows.rows() * count);
    parallelRows(rows.rows(), 1024, [&](Index first, Index size) {
        for (Index row = first; row < first + size; ++row) {
            Indices places;
            // Among equal rows, a row need not come first in its own list.
            for (Index place = 0; std::ssize(places) < count; ++place) {
                if (nearest.rows(row, place) != row)
                    places.push_back(place);
            }
            const Eigen::ArrayXf weights = neighbourWeights(nearest.scores(row, places).transpose(), perplexity)
                / static_cast<float>(2 * rows.rows());
            for (Index i = 0; i < count; ++i) {
                const int neighbour = nearest.rows(row, places[i]);
                entries[2 * (row * count + i)] = {static_cast<int>(row), neighbour, weights[i]};
                entries[2 * (row * count + i) + 1] = {neighbour, static_cast<int>(row), weights[i]};
            }
        }
    });
    Affinities affinities(rows.rows(), rows.rows());
    affinities.setFromTriplets(entries.begin(), entries.end());
    return affinities;
}

Tsne::Tsne(Affinities affinities, Matrix start)
    : m_points(std::move(start)), m_degrees(affinities * Vector::Ones(affinities.cols())),
      m_velocity(Matrix::Zero(m_points.rows(), 2)), m_gains(Matrix::Ones(m_points.rows(), 2))
{
    m_affinities.swap(affinities);
}

Matrix Tsne::gradient(float exaggeration)
{
    Matrix result;
    const auto normaliser = static_cast<float>(m_repulsion.sum(m_points, result));
    parallelRows(m_points.rows(), 1024, [&](Index first, Index size) {
        const float *at = m_points.data();
        for (Index row = first; row < first + size; ++row) {
            float pullX = 0;
            float pullY = 0;
            for (Affinities::InnerIterator entry(m_affinities, row); entry; ++entry) {
                const float across = at[2 * row] - at[2 * entry.col()];
                const float up = at[2 * row + 1] - at[2 * entry.col() + 1];
                const float weight = entry.value() / (1 + across * across + up * up);
                pullX += weight * across;
                pullY += weight * up;
            }
            result(row, 0) = 4 * (exaggeration * pullX - result(row, 0) / normaliser);
            result(row, 1) = 4 * (exaggeration * pullY - result(row, 1) / normaliser);
        }
    });
    return result;
}

void Tsne::step(float exaggeration)
{
    constexpr float momentum = 0.8F;
    constexpr float longestStep = 5;
    constexpr float leastSpread = 0.01F;
    const Matrix slope = gradient(exaggeration);
    for (Index i = 0; i < slope.size(); ++i) {
        // Jacobs's rule: a coordinate that keeps its direction speeds up.
        float &gain = m_gains.data()[i];
        float &velocity = m_velocity.data()[i];
        gain = slope.data()[i] * velocity < 0 ? gain + 0.2F : std::max(0.8F * gain, 0.01F);
        // This rate would take a point just to the mean of its neighbours, so a hub does not overshoot.
        const float rate = 1 / (4 * exaggeration * m_degrees[i / 2]);
        velocity = std::clamp(momentum * velocity - rate * gain * slope.data()[i], -longestStep, longestStep);
    }
    m_points += m_velocity;
    m_points.rowwise() -= m_points.colwise().mean().eval();
    // Exaggeration can shrink a small or shapeless set until float32 no longer tells its points apart.
    if (const float spread = m_points.cwiseAbs().maxCoeff(); spread > 0 && spread < leastSpread)
        m_points *= leastSpread / spread;
}

} // namespace alignscope
