#include "core/align/outsized.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/data/text.h"

#include <numeric>

namespace alignscope {
namespace {

/// How many of the falling variances stand before a step down to a 25th, with at least three after it.
Index countBeforeStep(const Vector &variances)
{
    constexpr Index most = 8;
    for (Index count = std::min(most, variances.size() - 3); count > 0; --count) {
        if (variances[count - 1] > 25 * variances[count] && variances[count + 2] > 1e-7F * variances[0])
            return count;
    }
    return 0;
}

/// Among the principal axes of centred rows.
Outsized outsizedAxes(const Matrix &rows)
{
    const Spectrum spectrum = principalAxes(rows, std::min<Index>({24, rows.rows() / 2, rows.cols()}), 1);
    const Index count = countBeforeStep(spectrum.values);
    if (count == 0)
        return {};
    const Matrix axes = spectrum.vectors.leftCols(count);
    const auto usual = static_cast<float>(spreadOf(rows - productABt(product(rows, axes), axes))
                                          / static_cast<double>(rows.cols() - count));
    // The largest variance that isotropic noise shows in a sample (Marchenko and Pastur).
    const double ofNoise =
        usual * std::pow(1 + std::sqrt(1.0 * static_cast<double>(rows.cols()) / static_cast<double>(rows.rows())), 2);
    return {axes, (spectrum.values.head(count) / usual).cwiseSqrt(), spectrum.values[count] > 1.3 * ofNoise};
}

/// Among the columns of centred rows.
Outsized outsizedColumns(const Matrix &rows)
{
    const Vector variances = rows.colwise().squaredNorm();
    Indices order(rows.cols());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](Index column) { return variances[column]; });
    const Vector sorted = variances(order);
    const Index count = countBeforeStep(sorted);
    Outsized found{Matrix::Zero(rows.cols(), count),
                   (sorted.head(count) / sorted.tail(sorted.size() - count).mean()).cwiseSqrt(), true};
    for (Index place = 0; place < count; ++place)
        found.axes(order[place], place) = 1;
    return found;
}

} // namespace

std::string Outsized::description() const
{
    return concat("the rows spread about ", std::lround(excess.mean()), " times as far along ",
                  counted(count(), "dimension"), " as along the others");
}

Transform Outsized::scaling(float power) const
{
    const Vector change = excess.array().pow(power) - 1;
    return Transform::linear(Matrix::Identity(axes.rows(), axes.rows()) + productABt(axes * change.asDiagonal(), axes));
}

BySide<Outsized> findOutsized(const BySide<MatrixView> &rows)
{
    BySide<Matrix> samples;
    BySide<Outsized> found;
    for (const Side side : bothSides) {
        samples[side] = centred(gather(rows[side], evenlySpaced(rows[side].rows(), 1000)));
        if (samples[side].rows() >= 20 && samples[side].allFinite() && samples[side].cwiseAbs().maxCoeff() < 1e15F)
            found[side] = outsizedAxes(samples[side]);
    }
    for (const Side side : bothSides) {
        if (found[side].count() == 0 || found[other(side)].count() > 0)
            continue;
        // The other side shows how many directions hold signal.
        found[side].hidesSignal = samples[other(side)].cols() >= found[side].count() + 3;
        // A principal axis also takes in whatever goes with a column, so the columns themselves are the better guess.
        if (Outsized columns = outsizedColumns(samples[side]);
            found[side].hidesSignal && columns.count() == found[side].count())
            found[side] = std::move(columns);
    }
    return found;
}

} // namespace alignscope
