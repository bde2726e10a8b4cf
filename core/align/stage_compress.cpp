#include "core/align/stage.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"

// Compress and lift: into each side's principal subspace, and back out of it.
namespace alignscope {
namespace {

void compress(Side &side, Index width, Index rows, double whitening)
{
    side.expand();
    const Spectrum spectrum = principalAxes(centred(side.top(rows)));
    side.basis = spectrum.vectors.leftCols(width);
    const Vector variances = spectrum.values.head(width).cwiseMax(1e-6F * spectrum.values[0] + 1e-30F);
    const Vector scales = (variances / variances[0]).array().pow(static_cast<float>(-whitening / 2));
    side.compression = {Transform::linear(side.basis * scales.asDiagonal()), Transform::unit()};
    side.working = std::make_shared<const Matrix>(transformed(*side.full, side.compression));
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
                             "Find the components on this many of the first rows."),
         OptionSpec::real("whitening", "Whitening", 0, 0, 1,
                          "How far to even out the components' variances: 0 not at all, 1 wholly.")}};
    type.cost = [](const Options &options, const StageSpec &, Shape &shape) {
        shape.width = std::min(shape.fullWidth, options.integer("compress-width"));
        return 2 * decompositionCost(shape.fullWidth) + 400.0 * static_cast<double>(shape.rows * shape.fullWidth);
    };
    type.run = [](Run &run, const Options &options, const StageSpec &) {
        State next = run.state;
        const Matrix map = atFullWidth(next);
        const Index width = std::min({options.integer("compress-width"), next.source.fileWidth, next.target.fileWidth});
        for (Side *side : {&next.source, &next.target})
            compress(*side, width, options.integer("compress-rows"), options.real("whitening"));
        next.setMap(productAtB(next.source.basis, product(map, next.target.basis)));
        run.state = std::move(next);
    };
    return type;
}

StageType liftStage()
{
    StageType type;
    type.description = {"lift",
                        "Lift",
                        "Returns to the full width, with the orthogonal map for the matches of the compressed one.",
                        {OptionSpec::integer("lift-rows", "Rows to match", 4000, 1, 1e9,
                                             "Match this many of the first rows of each side.")}};
    type.cost = [](const Options &options, const StageSpec &, Shape &shape) {
        const double matching = matchingCost(shape, options.integer("lift-rows"));
        shape.width = shape.fullWidth;
        return matching + decompositionCost(shape.width);
    };
    type.run = [](Run &run, const Options &options, const StageSpec &) {
        if (!run.state.isCompressed())
            return;
        State next = run.state;
        const RowPairs pairs = merged(next.pairs, next.matching(options.integer("lift-rows")).mutual());
        next.source.expand();
        next.target.expand();
        next.setMap(next.procrustesOn(pairs));
        run.state = std::move(next);
    };
    return type;
}

} // namespace alignscope
