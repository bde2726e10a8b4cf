#include "core/align/stages/stage.h"

#include "core/compute/decompose.h"
#include "core/compute/rows.h"
#include "core/learn/kernel_options.h"
#include "core/learn/random_forest.h"

// The stages that fit the user's pairs without gradient steps.
namespace alignscope {
namespace {

StageType closedForm(Description description)
{
    StageType type;
    type.description = std::move(description);
    type.needsPairs = [](const Options &) { return true; };
    type.cost = [](const Options &, const StageSpec &, Shape &shape) { return decompositionCost(shape.width); };
    return type;
}

OptionSpec ridgeOption()
{
    return OptionSpec::real("ridge", "Ridge", 0, 0, 1e6,
                            "A penalty on the map's size, as a multiple of the paired rows' mean variance.")
        .basic();
}

Chain ontoComponents(const WorkingSide &side, const Options &options, std::string_view name)
{
    if (options.isAuto(name))
        return {};
    return {Transform::linear(principalAxes(centred(side.top(side.trainingRows)))
                                  .vectors.leftCols(std::min(options.integer(name), side.width())))};
}

/// From a row to its kernel values with each of `centres`.
Chain kernelFeatures(const Matrix &centres, const Options &options)
{
    if (!isPolynomial(options)) {
        // The median heuristic.
        const double factor = 1 / (std::sqrt(2.0) * medianDistance(centres, centres));
        return {Transform::scale(factor), {Transform::Kind::Gaussian, centres * static_cast<float>(factor)}};
    }
    const auto square = static_cast<float>(std::max(std::pow(meanLength(centres), 2), 1e-30));
    return {Transform::linear(centres.transpose() / square),
            Transform::shift(RowVector::Ones(centres.rows())),
            {Transform::Kind::Power, Matrix::Constant(1, 1, static_cast<float>(options.integer("degree")))}};
}

} // namespace

StageType leastSquaresStage()
{
    StageType type = closedForm(
        {"least-squares",
         "Least squares",
         "The linear map with the least squared error on the pairs (Mikolov et al. 2013).",
         {ridgeOption(),
          OptionSpec::choice("regress", "Direction", {"source-to-target", "target-to-source"},
                             "Mapping the target into the source's space makes fewer hubs (Shigeto et al. 2015)."),
          OptionSpec::integer(
              "pca-source", "Source components", {}, 1, 1e5,
              "Project the source onto this many principal components first. By default it stays whole."),
          OptionSpec::integer("pca-target", "Target components", {}, 1, 1e5, "The same for the target.")}});
    type.run = [](Run &run, const Options &options, const StageSpec &) {
        State &state = run.state;
        const Chain ofSource = ontoComponents(state.source, options, "pca-source");
        const Chain ofTarget = ontoComponents(state.target, options, "pca-target");
        const Matrix x = transformed(gather(*state.source.working, sourceRows(state.pairs)), ofSource);
        const Matrix y = transformed(gather(*state.target.working, targetRows(state.pairs)), ofTarget);
        if (options.choice("regress") == "source-to-target")
            state.setMap(followedBy(ofSource, {Transform::linear(leastSquares(x, y, options.real("ridge")))}),
                         ofTarget);
        else
            state.setMap(ofSource,
                         followedBy(ofTarget, {Transform::linear(leastSquares(y, x, options.real("ridge")))}));
    };
    return type;
}

StageType procrustesStage()
{
    StageType type = closedForm({"procrustes", "Procrustes", "The orthogonal map that fits the pairs best.", {}});
    type.run = [](Run &run, const Options &, const StageSpec &) {
        run.state.setMap(run.state.procrustesOn(run.state.pairs));
    };
    return type;
}

StageType kernelRidgeStage()
{
    StageType type =
        closedForm({"kernel-ridge",
                    "Kernel ridge",
                    "Ridge regression on the first 6,000 pairs with a kernel, whose scale is their median distance or, "
                    "for a polynomial, their mean length.",
                    {OptionSpec(kernelOptions()[0]).basic(), OptionSpec(kernelOptions()[1]).basic(), ridgeOption()}});
    type.run = [](Run &run, const Options &options, const StageSpec &) {
        State &state = run.state;
        const RowPairs pairs(state.pairs.begin(), state.pairs.begin() + std::min<Index>(6000, std::ssize(state.pairs)));
        const Matrix x = gather(*state.source.working, sourceRows(pairs));
        const Chain features = kernelFeatures(x, options);
        Matrix gram = transformed(x, features);
        // The variance in the kernel's own space. The floor covers rounding, and a word that has two pairs.
        const float variance = gram.diagonal().mean() - static_cast<float>(gram.cast<double>().mean());
        gram.diagonal().array() +=
            static_cast<float>(options.real("ridge")) * variance + 1e-4F * gram.diagonal().mean();
        state.setMap(followedBy(
            features, {Transform::linear(solvePositive(gram, gather(*state.target.working, targetRows(pairs))))}));
    };
    return type;
}

StageType randomForestStage()
{
    StageType type =
        closedForm({"random-forest",
                    "Random forest",
                    "Regression trees on the pairs, fully grown, each on a bootstrap sample.",
                    {OptionSpec::integer("trees", "Trees", 200, 1, 1e4, "More are better, and slower.").basic(),
                     OptionSpec::integer("split-columns", "Columns tried", {}, 1, 1e5,
                                         "For each split. By default the root of the source's dimensions.")}});
    type.run = [](Run &run, const Options &options, const StageSpec &) {
        State &state = run.state;
        growForest(gather(*state.source.working, sourceRows(state.pairs)),
                   gather(*state.target.working, targetRows(state.pairs)), options.integer("trees"),
                   options.integerOr("split-columns", std::llround(std::sqrt(state.source.width()))), run.random,
                   [&](const Chain &forest, double progress) {
                       state.setMap(forest);
                       run.step(progress);
                   });
    };
    return type;
}

} // namespace alignscope
