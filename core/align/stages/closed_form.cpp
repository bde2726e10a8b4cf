#include "core/align/stages/closed_form.h"

#include "core/align/run.h"
#include "core/compute/decompose.h"
#include "core/compute/rows.h"
#include "core/compute/triangular.h"
#include "core/estimate/regression.h"
#include "core/learn/random_forest.h"

namespace alignscope::stage {
namespace {

constexpr Index mostKernelPairs = 6000;

void describeRidge(OptionBinder &bind, double &ridge)
{
    bind.number(ridge, {"ridge", "Ridge"}, {0, 1e6},
                "The weight of the L2 penalty ‖W‖², as a multiple of the paired rows' mean variance.")
        .basic();
}

Chain ontoComponents(const WorkingSide &side, std::optional<Index> components)
{
    if (!components)
        return {};
    return {Transform::linear(principalAxes(centred(side.top(side.trainingRows)), *components).vectors)};
}

/// From a row to its kernel values with each of `centres`.
Chain kernelFeatures(const Matrix &centres, const KernelFamily &kernel)
{
    if (!kernel.isPolynomial()) {
        // The median heuristic.
        const double factor = 1 / (std::sqrt(2.0) * medianDistance(centres, centres));
        return {Transform::scale(factor), {Transform::Kind::Gaussian, centres * static_cast<float>(factor)}};
    }
    const auto square = static_cast<float>(std::max(std::pow(meanLength(centres), 2), 1e-30));
    return {Transform::linear(centres.transpose() / square),
            Transform::shift(RowVector::Ones(centres.rows())),
            {Transform::Kind::Power, Matrix::Constant(1, 1, static_cast<float>(kernel.degree))}};
}

} // namespace

void LeastSquares::describe(OptionBinder &bind)
{
    describeRidge(bind, ridge);
    bind.choice(direction, {"regress", "Direction"}, {"source-to-target", "target-to-source"},
                "Mapping the target into the source's space makes fewer hubs, which are rows that are the nearest "
                "neighbour of many others (Shigeto et al. 2015).");
    bind.number(sourceComponents, {"pca-source", "Source components"}, {1, 1e5},
                "Project the source onto this many principal components first. By default it stays whole.");
    bind.number(targetComponents, {"pca-target", "Target components"}, {1, 1e5}, "The same for the target.");
}

double LeastSquares::cost(Shape &shape) const
{
    return fittingCost(shape.pairs, shape.width);
}

void LeastSquares::run(Run &run) const
{
    Candidate &candidate = run.candidate;
    const Chain ofSource = ontoComponents(candidate.source, sourceComponents);
    const Chain ofTarget = ontoComponents(candidate.target, targetComponents);
    const Matrix x = transformed(gather(*candidate.source.working, sourceRows(candidate.allPairs())), ofSource);
    const Matrix y = transformed(gather(*candidate.target.working, targetRows(candidate.allPairs())), ofTarget);
    if (direction == Direction::SourceToTarget)
        candidate.setMap(followedBy(ofSource, {Transform::linear(leastSquares(x, y, ridge))}), ofTarget);
    else
        candidate.setMap(ofSource, followedBy(ofTarget, {Transform::linear(leastSquares(y, x, ridge))}));
}

void Procrustes::describe(OptionBinder &bind)
{
    bind.toggle(translates, {"translate", "Fit a translation"},
                "Also fit a translation and one scale to the pairs, for sides whose own centres do not correspond.");
}

double Procrustes::cost(Shape &shape) const
{
    return fittingCost(shape.pairs, shape.width);
}

void Procrustes::run(Run &run) const
{
    Candidate &candidate = run.candidate;
    if (translates) {
        const BySide<Matrix> rows = candidate.rowsOf(candidate.allPairs());
        candidate.map = {similarityTransform(rows.source, rows.target), {}, Fitted::WithTranslation};
        return;
    }
    candidate.setMap(candidate.procrustesOn(candidate.allPairs()));
    // Matches would add little to so many pairs, and cost as much again.
    if (candidate.isWide()
        && std::ssize(candidate.pairs) >= 2 * std::max(candidate.source.width(), candidate.target.width()))
        candidate.map.fitted = Fitted::AsRotation;
}

void KernelRidge::describe(OptionBinder &bind)
{
    kernel.describe(bind, true);
    describeRidge(bind, ridge);
}

double KernelRidge::cost(Shape &shape) const
{
    // In float64 and without wide vectors, each operation counts for several.
    const auto n = static_cast<double>(std::min<Index>(shape.pairs, mostKernelPairs));
    return n * n * (3 * n + 20 * static_cast<double>(shape.width));
}

void KernelRidge::run(Run &run) const
{
    Candidate &candidate = run.candidate;
    RowPairs pairs = candidate.allPairs();
    pairs.resize(std::min<size_t>(pairs.size(), mostKernelPairs));
    const Matrix x = gather(*candidate.source.working, sourceRows(pairs));
    const Chain features = kernelFeatures(x, kernel);
    Matrix gram = transformed(x, features);
    requireFinite(gram);
    // The variance in the kernel's own space. The floor covers rounding, and a row that has two pairs.
    const float variance = gram.diagonal().mean() - static_cast<float>(gram.cast<double>().mean());
    gram.diagonal().array() += static_cast<float>(ridge) * variance + 1e-4F * gram.diagonal().mean();
    candidate.setMap(followedBy(
        features, {Transform::linear(solvePositive(gram, gather(*candidate.target.working, targetRows(pairs))))}));
}

void RandomForest::describe(OptionBinder &bind)
{
    bind.number(trees, {"trees", "Trees"}, {1, 1e4}, "The number of trees. More are better, and slower.").basic();
    bind.number(splitColumns, {"split-columns", "Columns tried"}, {1, 1e5},
                "The source columns tried for each split. By default the square root of their number.");
}

double RandomForest::cost(Shape &shape) const
{
    return fittingCost(shape.pairs, shape.width);
}

void RandomForest::run(Run &run) const
{
    Candidate &candidate = run.candidate;
    growForest(gather(*candidate.source.working, sourceRows(candidate.allPairs())),
               gather(*candidate.target.working, targetRows(candidate.allPairs())), trees,
               splitColumns.value_or(std::llround(std::sqrt(candidate.source.width()))), run.random,
               [&](const Chain &forest, double progress) {
                   candidate.setMap(forest);
                   run.step(progress);
               });
}

} // namespace alignscope::stage
