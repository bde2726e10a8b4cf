#include "core/align/stages/compress.h"

#include "core/align/run.h"
#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"

#include <utility>

namespace alignscope::stage {
namespace {

/// Finds as many axes as a later lift is likely to want, since each search reads all the rows.
void findAxes(WorkingSide &side, Index atLeast)
{
    const Index count = side.fileWidth <= manyDimensions ? side.fileWidth : std::min(manyDimensions, side.axisRows);
    // Two passes are enough to settle the few axes that a search for the map relies on.
    side.axes = std::make_shared<const Matrix>(
        principalAxes(centred(side.full->topRows(side.axisRows)), std::max(count, atLeast), 2).vectors);
}

void keepLeadingAxes(WorkingSide &side, Index width)
{
    // Axes beyond the number of rows would be arbitrary.
    if (const Index wanted = std::min({width, side.fileWidth, side.axisRows}); wanted > side.axes->cols())
        findAxes(side, wanted);
    side.basis = side.axes->leftCols(std::min(width, side.axes->cols()));
    side.compression = {Transform::linear(side.basis), Transform::unit()};
    side.working = std::make_shared<const Matrix>(transformed(*side.full, side.compression));
}

/// The map of `before`, which is one matrix, between the subspaces of `after`.
Matrix carriedOver(const Candidate &before, const BySide<WorkingSide> &after)
{
    const auto inOldCoordinates = [&](Side side) {
        return before.isCompressed() ? productAtB(before[side].basis, after[side].basis) : after[side].basis;
    };
    return productAtB(inOldCoordinates(Side::Source),
                      product(before.map.source.front().values, inOldCoordinates(Side::Target)));
}

double projectionCost(const Shape &shape)
{
    return static_cast<double>(shape.rows * shape.fullWidth * (4 * shape.width + 200));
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
    return 2 * principalAxesCost(std::min(rows, shape.rows), shape.fullWidth, std::max(width, manyDimensions))
        + projectionCost(shape);
}

void Compress::run(Run &run) const
{
    const Candidate &candidate = run.candidate;
    const Index kept = std::min({width, candidate.source.fileWidth, candidate.target.fileWidth});
    BySide<WorkingSide> sides{candidate.source, candidate.target};
    forBothSides([&](Side which) {
        WorkingSide &side = sides[which];
        const Index axisRows = std::min(rows, side.trainingRows);
        if (std::exchange(side.axisRows, axisRows) != axisRows || !side.axes)
            findAxes(side, kept);
        keepLeadingAxes(side, kept);
    });
    Matrix map;
    if (candidate.isOneMatrix() && !candidate.source.isWhitened()) {
        map = carriedOver(candidate, sides);
    } else {
        const RowPairs matches = candidate.matching(2 * probeRows).both();
        map = procrustes(gather(*sides.source.working, sourceRows(matches)),
                         gather(*sides.target.working, targetRows(matches)));
    }
    run.candidate.source = std::move(sides.source);
    run.candidate.target = std::move(sides.target);
    run.candidate.setMap(std::move(map));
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
    return matching + projectionCost(shape) + fittingCost(std::min(rows, shape.rows), shape.width);
}

void Lift::run(Run &run) const
{
    if (!run.candidate.isCompressed())
        return;
    Candidate next = run.candidate;
    const RowPairs pairs = merged(next.pairs, next.matching(rows).mutual());
    const Index full = std::max(next.source.fileWidth, next.target.fileWidth);
    for (const Side side : bothSides) {
        if (width.value_or(full) < full)
            keepLeadingAxes(next[side], *width);
        else
            next[side].expand();
    }
    next.setMap(next.procrustesOn(pairs));
    run.candidate = std::move(next);
}

} // namespace alignscope::stage
