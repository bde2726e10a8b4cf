#include "core/analysis/layout/k_means.h"

#include "core/compute/rows.h"
#include "core/compute/top_k.h"

namespace alignscope {

Matrix kMeans(const MatrixView &rows, Index count, Random &random)
{
    constexpr int rounds = 10;
    const Matrix sample = gather(rows, random.sample(rows.rows(), std::max<Index>(5000, 30 * count)));
    Matrix centres = leading(sample, count);
    for (int round = 0; round < rounds; ++round) {
        const std::vector<std::int32_t> nearest = nearestCentres(sample, centres);
        // A centre without rows stays where it is.
        constexpr float ownWeight = 1e-3F;
        Vector weights = Vector::Constant(centres.rows(), ownWeight);
        centres *= ownWeight;
        for (Index row = 0; row < sample.rows(); ++row) {
            centres.row(nearest[row]) += sample.row(row);
            weights[nearest[row]] += 1;
        }
        centres.array().colwise() /= weights.array();
    }
    return centres;
}

std::vector<std::int32_t> nearestCentres(const MatrixView &rows, const Matrix &centres)
{
    const Neighbours nearest = topK(rows, centres, 1, -centres.rowwise().squaredNorm() / 2);
    return {nearest.rows.data(), nearest.rows.data() + nearest.rows.size()};
}

} // namespace alignscope
