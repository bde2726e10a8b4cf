#include "core/align/same_features.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/random.h"

namespace alignscope {
namespace {

/// In standard deviations of a null: one in a hundred or so. A false alarm costs only the time of a few candidates.
constexpr double rejection = 2.4;
constexpr Index nullDraws = 16;
/// Fewer columns have too few signs and orders, so random rotations stand in for both.
constexpr Index fewestColumnsToShuffle = 6;
/// Further columns would only add to the time.
constexpr Index mostColumns = 256;

enum class Null { Signs, Order };

/// At a spread of 1 for each column that has any.
Matrix standardised(const Matrix &rows)
{
    const Matrix offsets = centred(rows);
    const RowVector spreads = offsets.colwise().norm() / std::sqrt(static_cast<float>(rows.rows()));
    return offsets.array().rowwise() / spreads.array().max(1e-6F * spreads.maxCoeff() + 1e-30F);
}

/// Higher if rows lie nearer to the other side. Only the nearer half counts, as the sides may share only some kinds.
double closenessOf(const Matrix &a, const Matrix &b)
{
    const Matrix squares = squaredDistances(a, b);
    const auto ofNearerHalf = [](Vector nearest) {
        std::sort(nearest.begin(), nearest.end());
        return -(nearest.head((nearest.size() + 1) / 2).array() + 1e-3F * nearest.mean() + 1e-30F).log().mean();
    };
    return ofNearerHalf(squares.rowwise().minCoeff()) + ofNearerHalf(squares.colwise().minCoeff().transpose());
}

bool beats(Null null, const Matrix &a, const Matrix &b)
{
    // A symmetric shape fits under many rotations, which a few draws may all miss.
    Eigen::ArrayXd draws(a.cols() < fewestColumnsToShuffle ? 6 * nullDraws : nullDraws);
    parallelFor(draws.size(), [&](Index draw, int) {
        Random random(draw);
        Matrix changed = a;
        if (a.cols() < fewestColumnsToShuffle)
            changed = product(a, nearestOrthogonal(random.normalMatrix(a.cols(), a.cols())));
        else if (null == Null::Signs)
            changed.array().rowwise() *= RowVector(random.normalMatrix(1, a.cols()).array().sign()).array();
        else
            changed = a(Eigen::all, random.sample(a.cols(), a.cols()));
        draws[draw] = closenessOf(changed, b);
    });
    return closenessOf(a, b) - draws.mean() > rejection * std::sqrt((draws - draws.mean()).square().mean()) + 1e-4;
}

Matrix someColumns(const Matrix &rows, Index mostRows)
{
    return rows(evenlySpaced(rows.rows(), mostRows), evenlySpaced(rows.cols(), mostColumns));
}

} // namespace

Traits::Features featuresByRows(const BySide<Matrix> &samples)
{
    const Matrix a = someColumns(samples.source, 250);
    const Matrix b = someColumns(samples.target, 250);
    // Other shares of the kinds hide the structure from the first of each two, and a batch's offset from the second.
    const bool signs =
        beats(Null::Signs, unitRows(standardised(a)), unitRows(standardised(b))) || beats(Null::Signs, a, b);
    const bool order = beats(Null::Order, centred(a), centred(b)) || beats(Null::Order, a, b);
    return signs && order ? Traits::Features::Likely
        : signs || order  ? Traits::Features::Possible
                          : Traits::Features::Different;
}

bool pairsShowSameFeatures(const BySide<Matrix> &pairs)
{
    const Matrix x = someColumns(pairs.source, pairs.source.rows());
    const Matrix y = someColumns(pairs.target, pairs.target.rows());
    const Matrix correlations = productAtB(standardised(x), standardised(y)) / static_cast<float>(x.rows());
    const double own = correlations.diagonal().mean();
    const double others = x.cols() > 1
        ? (correlations.sum() - correlations.trace()) / static_cast<double>(correlations.size() - x.cols())
        : 0;
    if (own <= 0 || own - others < 0.5 * (correlations.cwiseAbs().rowwise().maxCoeff().mean() - others))
        return false;
    const Index half = x.rows() / 2;
    const Matrix from = centred(x);
    const Matrix to = centred(y);
    if ((from - to).squaredNorm() > to.squaredNorm())
        return false;
    const Matrix turned =
        product(from.bottomRows(half), procrustes(from.topRows(x.rows() - half), to.topRows(x.rows() - half)));
    return from.bottomRows(half).cwiseProduct(to.bottomRows(half)).sum()
        >= 0.8F * turned.cwiseProduct(to.bottomRows(half)).sum();
}

} // namespace alignscope
