#include "core/align/stages/in_place.h"

#include "core/align/run.h"
#include "core/compute/rows.h"
#include "core/data/error.h"
#include "core/data/text.h"
#include "core/estimate/regression.h"
#include "core/judge/overlap.h"
#include "core/learn/field.h"

namespace alignscope::stage {
namespace {

void requireOneWidth(const Candidate &candidate)
{
    if (candidate.source.fileWidth != candidate.target.fileWidth)
        throw Error(concat("the sides cannot have the same features: the source has ",
                           counted(candidate.source.fileWidth, "dimension"), " and the target ",
                           candidate.target.fileWidth));
}

FieldPart partOf(const Candidate &candidate, Side side)
{
    const WorkingSide &rows = candidate[side];
    const RowGroups &groups = candidate.data->sides[side].groups;
    Indices chosen = evenlySpaced(rows.trainingRows, rows.trainingRows);
    FieldPart part{.rows = {}, .moves = side == Side::Source};
    if (!groups.empty()) {
        // Rows of a known group beyond the training rows are worth having too.
        for (Index row = candidate.data->sides[side].trainingRows; row < std::ssize(groups); ++row)
            chosen.push_back(row + rows.firstPreparedRow);
        for (const Index row : chosen)
            part.groups.push_back(row < rows.firstPreparedRow ? noGroup : groups[row - rows.firstPreparedRow]);
    }
    part.rows = gather(*rows.working, chosen);
    return part;
}

} // namespace

double Identity::cost(Shape &shape) const
{
    return 1e6 * static_cast<double>(shape.width);
}

void Identity::run(Run &run) const
{
    requireOneWidth(run.candidate);
    run.candidate.setMapInPlace({}, {});
}

void ResidualRidge::describe(OptionBinder &bind)
{
    bind.number(ridge, {"residual-ridge", "Ridge toward the identity"}, {1e-6, 1e6},
                "The weight of the L2 penalty, as a multiple of the paired rows' total variance. By default it is "
                "infinite, which leaves their mean difference: a shift.");
}

double ResidualRidge::cost(Shape &shape) const
{
    return 1e6 * static_cast<double>(shape.width) + (ridge ? 2 * fittingCost(shape.pairs, shape.width) : 0);
}

void ResidualRidge::run(Run &run) const
{
    Candidate &candidate = run.candidate;
    requireOneWidth(candidate);
    const BySide<Matrix> rows = candidate.rowsOf(candidate.pairs.empty() ? candidate.weakPairs : candidate.pairs);
    const auto from = [&](Side side) -> Chain {
        return ridge ? residualRidge(rows[side], rows[other(side)], *ridge)
                     : Chain{Transform::shift(meanRow(rows[other(side)] - rows[side]))};
    };
    candidate.setMapInPlace(from(Side::Source), from(Side::Target));
}

void Displace::describe(OptionBinder &bind)
{
    bind.number(cells, {"cells", "Cells of the field"}, {0, 1000},
                "The k-means centres between which the field blends, at most one for 30 rows. With 0 it is one shift.");
    bind.number(steps, {"field-steps", "Steps of the field"}, {0, 1e6},
                "The steps along the witness function's slope.");
}

double Displace::cost(Shape &shape) const
{
    const auto rows = static_cast<double>(std::min<Index>(shape.rows, 600));
    return static_cast<double>(steps) * 3 * rows * rows * static_cast<double>(4 * shape.width + 400);
}

void Displace::run(Run &run) const
{
    Candidate &candidate = run.candidate;
    requireOneWidth(candidate);
    std::vector parts{partOf(candidate, Side::Source), partOf(candidate, Side::Target)};
    FieldPart &source = parts.front();
    BySide<Matrix> paired = candidate.rowsOf(candidate.pairs);
    source.pairedRows = std::move(paired.source);
    source.partners = std::move(paired.target);
    const FieldSpace space({source.rows, parts.back().rows});
    if (candidate.allPairs().empty())
        source.start = shiftAcrossGap(source.rows, parts.back().rows, space, run.random);
    const auto take = [&](const Chain &field) { candidate.setMapInPlace(field, inverseField(source.rows, field)); };
    take(trainFields(parts, space, {cells, steps}, run.random,
                     [&](double fraction, const std::vector<Chain> &fields, double imbalance) {
                         take(fields.front());
                         run.step(fraction, {{"Imbalance", imbalance}});
                     })
             .front());
}

} // namespace alignscope::stage
