#include "core/compute/kernel_means.h"

#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/compute/softmax.h"

#include <algorithm>

namespace alignscope {
namespace {

constexpr float unseen = -1e30F;

/// Sets the exponents of the pivots that the query leaves out, and returns how many it sees.
Index applyMask(const PivotMask &mask, Index query, Eigen::Ref<RowVector> exponents)
{
    if (mask.sameRows)
        exponents[query] = unseen;
    if (!mask.ofQueries.empty() && !mask.ofPivots.empty() && mask.ofQueries[query] != noGroup) {
        const Index ofGroup = std::ranges::count(mask.ofPivots, mask.ofQueries[query]) - (mask.sameRows ? 1 : 0);
        const std::int32_t wanted = ofGroup > 0 ? mask.ofQueries[query] : noGroup;
        for (Index pivot = 0; pivot < exponents.size(); ++pivot)
            exponents[pivot] = mask.ofPivots[pivot] == wanted ? exponents[pivot] : unseen;
        return (exponents.array() > unseen).count();
    }
    return exponents.size() - (mask.sameRows ? 1 : 0);
}

} // namespace

Matrix squaredDistances(const MatrixView &a, const MatrixView &b)
{
    Matrix squares = productABt(a, b);
    const RowVector ofB = b.rowwise().squaredNorm().transpose();
    for (Index row = 0; row < a.rows(); ++row)
        squares.row(row) = ((ofB - 2 * squares.row(row)).array() + a.row(row).squaredNorm()).max(0);
    return squares;
}

KernelMeans kernelMeans(const MatrixView &queries, const MatrixView &pivots, double variance, const PivotMask &mask)
{
    KernelMeans result{Eigen::ArrayXf(queries.rows()), Matrix(queries.rows(), pivots.cols())};
    parallelRows(queries.rows(), 128, [&](Index first, Index count) {
        Matrix weights = squaredDistances(queries.middleRows(first, count), pivots);
        for (Index row = 0; row < count; ++row) {
            auto values = weights.row(row);
            values *= static_cast<float>(-0.5 / variance);
            const Index seen = applyMask(mask, first + row, values);
            const float logSum = softmaxInPlace({values.data(), static_cast<size_t>(values.size())});
            result.logDensity[first + row] = seen > 0 ? logSum - std::log(static_cast<float>(seen)) : unseen;
        }
        result.means.middleRows(first, count) = product(weights, pivots);
    });
    return result;
}

double neighbourhoodSize(const MatrixView &rows)
{
    const Matrix sample = centred(gather(rows, evenlySpaced(rows.rows(), 600)));
    const Matrix squares = squaredDistances(gather(sample, evenlySpaced(sample.rows(), 200)), sample);
    const double share = std::max(0.05, 2.5 / static_cast<double>(sample.rows()));
    Vector distances(squares.rows());
    for (Index row = 0; row < squares.rows(); ++row)
        distances[row] = quantileOf(squares.row(row), share);
    return std::max({static_cast<double>(medianOf(distances)), 1e-4 * spreadOf(sample), 1e-30});
}

} // namespace alignscope
