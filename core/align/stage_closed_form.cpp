#include "core/align/stage.h"

#include "core/compute/decompose.h"
#include "core/compute/rows.h"

// The stages that fit the user's pairs in one step.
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

} // namespace

StageType leastSquaresStage()
{
    StageType type = closedForm(
        {"least-squares",
         "Least squares",
         "The linear map with the least squared error on the pairs (Mikolov et al. 2013).",
         {OptionSpec::real("ridge", "Ridge", 0, 0, 1e6,
                           "A penalty on the map's size, as a multiple of the paired rows' mean variance.")
              .basic(),
          OptionSpec::choice("regress", "Direction", {"source-to-target", "target-to-source"},
                             "Mapping the target into the source's space makes fewer hubs (Shigeto et al. 2015).")}});
    type.run = [](Run &run, const Options &options, const StageSpec &) {
        State &state = run.state;
        const Matrix x = gather(*state.source.working, sourceRows(state.pairs));
        const Matrix y = gather(*state.target.working, targetRows(state.pairs));
        if (options.choice("regress") == "source-to-target")
            state.setMap(leastSquares(x, y, options.real("ridge")));
        else
            state.setMap({}, {Transform::linear(leastSquares(y, x, options.real("ridge")))});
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

} // namespace alignscope
