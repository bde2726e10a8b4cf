#include "core/align/stages/stage.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"

// Compress and lift: into each side's principal subspace, and back out of it.
namespace alignscope {
namespace {

void keepLeadingAxes(WorkingSide &side, Index width)
{
    side.basis = side.axes->leftCols(std::min(width, side.fileWidth));
    side.compression = {Transform::linear(side.basis), Transform::unit()};
    side.working = std::make_shared<const Matrix>(transformed(*side.full, side.compression));
}

void lift(Run &run, const Options &options, const StageSpec &)
{
    if (!run.state.isCompressed())
        return;
    State next = run.state;
    const RowPairs pairs = merged(next.pairs, next.matching(options.integer("lift-rows")).mutual());
    const Index full = std::max(next.source.fileWidth, next.target.fileWidth);
    const Index width = options.integerOr("lift-width", full);
    for (WorkingSide *side : {&next.source, &next.target}) {
        if (width < full)
            keepLeadingAxes(*side, width);
        else
            side->expand();
    }
    next.setMap(next.procrustesOn(pairs));
    run.state = std::move(next);
}

Matrix atFullWidth(const State &state)
{
    const Matrix map = state.linearMap();
    return state.isCompressed() ? productABt(product(state.source.basis, map), state.target.basis) : map;
}

} // namespace

StageType compressStage()
{
    StageType type;
    type.description = {
        "compress",
        "Compress",
        "Keeps each side's leading principal components, at length 1. MMD needs batches that grow with the width, "
        "so it is both quicker and surer there.",
        {OptionSpec::integer("compress-width", "Compressed width", 50, 1, 1e5,
                             "The components to keep. No more are kept than the narrower side has.")
             .basic(),
         OptionSpec::integer("compress-rows", "Rows for the axes", 5000, 2, 1e9,
                             "Find the components on this many of the first rows.")}};
    type.cost = [](const Options &options, const StageSpec &, Shape &shape) {
        shape.width = std::min(shape.fullWidth, options.integer("compress-width"));
        return decompositionCost(shape.fullWidth) + 400.0 * static_cast<double>(shape.rows * shape.fullWidth);
    };
    type.run = [](Run &run, const Options &options, const StageSpec &) {
        State next = run.state;
        const Matrix map = atFullWidth(next);
        const Index width = std::min({options.integer("compress-width"), next.source.fileWidth, next.target.fileWidth});
        parallelFor(2, [&](Index index, int) {
            WorkingSide &side = index == 0 ? next.source : next.target;
            side.expand();
            side.axes = std::make_shared<const Matrix>(
                principalAxes(centred(side.top(options.integer("compress-rows")))).vectors);
            keepLeadingAxes(side, width);
        });
        next.setMap(productAtB(next.source.basis, product(map, next.target.basis)));
        run.state = std::move(next);
    };
    return type;
}

StageType liftStage()
{
    StageType type;
    type.description = {
        "lift",
        "Lift",
        "Takes in more components, or all, with the orthogonal map for the matches of the compressed one.",
        {OptionSpec::integer("lift-width", "Width to reach", {}, 1, 1e5,
                             "The components to keep from here on. By default all."),
         OptionSpec::integer("lift-rows", "Rows to match", 4000, 1, 1e9,
                             "Match this many of the first rows of each side.")}};
    type.cost = [](const Options &options, const StageSpec &, Shape &shape) {
        const double matching = matchingCost(shape, options.integer("lift-rows"));
        shape.width = std::min(shape.fullWidth, options.integerOr("lift-width", shape.fullWidth));
        return matching + decompositionCost(shape.width);
    };
    type.run = lift;
    return type;
}

} // namespace alignscope
