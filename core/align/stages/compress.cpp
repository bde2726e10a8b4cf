#include "core/align/stages/compress.h"

#include "core/align/run.h"
#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"

namespace alignscope::stage {
namespace {

void keepLeadingAxes(WorkingSide &side, Index width)
{
    side.basis = side.axes->leftCols(std::min(width, side.fileWidth));
    side.compression = {Transform::linear(side.basis), Transform::unit()};
    side.working = std::make_shared<const Matrix>(transformed(*side.full, side.compression));
}

Matrix atFullWidth(const State &state)
{
    const Matrix map = state.linearMap();
    return state.isCompressed() ? productABt(product(state.source.basis, map), state.target.basis) : map;
}

} // namespace

void Compress::describe(OptionBinder &bind)
{
    bind.number(width, {"compress-width", "Components to keep"}, {1, 1e5},
                "The principal components to keep. No more are kept than the narrower side has dimensions.")
        .basic();
    bind.number(rows, {"compress-rows", "Rows for the PCA"}, {2, 1e9},
                "Find the components on this many of the first rows.");
}

double Compress::cost(Shape &shape) const
{
    shape.width = std::min(shape.fullWidth, width);
    return decompositionCost(shape.fullWidth) + 400.0 * static_cast<double>(shape.rows * shape.fullWidth);
}

void Compress::run(Run &run) const
{
    State next = run.state;
    const Matrix map = atFullWidth(next);
    const Index kept = std::min({width, next.source.fileWidth, next.target.fileWidth});
    forBothSides([&](Side which) {
        WorkingSide &side = next[which];
        side.expand();
        side.axes = std::make_shared<const Matrix>(principalAxes(centred(side.top(rows))).vectors);
        keepLeadingAxes(side, kept);
    });
    next.setMap(productAtB(next.source.basis, product(map, next.target.basis)));
    run.state = std::move(next);
}

void Lift::describe(OptionBinder &bind)
{
    bind.number(width, {"lift-width", "Components to reach"}, {1, 1e5},
                "The principal components to keep from here on. By default all.");
    bind.number(rows, {"lift-rows", "Rows to match"}, {1, 1e9}, "Match this many of the first rows of each side.");
}

double Lift::cost(Shape &shape) const
{
    const double matching = matchingCost(shape, rows);
    shape.width = std::min(shape.fullWidth, width.value_or(shape.fullWidth));
    return matching + decompositionCost(shape.width);
}

void Lift::run(Run &run) const
{
    if (!run.state.isCompressed())
        return;
    State next = run.state;
    const RowPairs pairs = merged(next.pairs, next.matching(rows).mutual());
    const Index full = std::max(next.source.fileWidth, next.target.fileWidth);
    for (const Side side : bothSides) {
        if (width.value_or(full) < full)
            keepLeadingAxes(next[side], *width);
        else
            next[side].expand();
    }
    next.setMap(next.procrustesOn(pairs));
    run.state = std::move(next);
}

} // namespace alignscope::stage
