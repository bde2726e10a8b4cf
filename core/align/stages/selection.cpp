#include "core/align/stages/selection.h"

#include "core/align/kinds.h"
#include "core/align/run.h"
#include "core/compute/rows.h"
#include "core/data/error.h"

namespace alignscope::stage {
namespace {

/// Up to `quota` rows of each kind, in their order.
Indices rowsWithin(const RowGroups &kinds, Indices quota)
{
    Indices rows;
    for (Index row = 0; row < std::ssize(kinds); ++row) {
        if (kinds[row] != noGroup && quota[kinds[row]]-- > 0)
            rows.push_back(row);
    }
    return rows;
}

void trainOnly(const Indices &rows, WorkingSide &side)
{
    Indices all = rows;
    for (Index row = 0; row < side.full->rows(); ++row)
        all.push_back(row);
    side.working = side.full = std::make_shared<const Matrix>(gather(*side.full, all));
    for (Index &row : all)
        row = (*side.rowsInSet)[row];
    side.rowsInSet = std::make_shared<const Indices>(std::move(all));
    side.firstPreparedRow += std::ssize(rows);
    side.trainingRows = std::ssize(rows);
}

} // namespace

void WithoutPairs::run(Run &run) const
{
    run.candidate.pairs.clear();
}

double CommonKinds::cost(Shape &shape) const
{
    return 2e4 * static_cast<double>(shape.rows * shape.width);
}

void CommonKinds::run(Run &run) const
{
    Candidate next = run.candidate;
    const BySide<Kinds> kinds{kindsOf(next.source.training(), run.random), kindsOf(next.target.training(), run.random)};
    const RowPairs common = commonKinds(kinds.source.centres, kinds.target.centres);
    BySide<Eigen::ArrayXf> counts{Eigen::ArrayXf(std::ssize(common)), Eigen::ArrayXf(std::ssize(common))};
    const BySide<Indices> matched{sourceRows(common), targetRows(common)};
    for (const Side side : bothSides) {
        for (Index place = 0; place < std::ssize(common); ++place)
            counts[side][place] = static_cast<float>(std::ranges::count(kinds[side].ofRow, matched[side][place]));
    }
    const Eigen::ArrayXf shares = (counts.source / counts.source.sum()).min(counts.target / counts.target.sum());
    const auto shareKept = [&](Side side) {
        return shares.sum() * counts[side].sum() / static_cast<float>(next[side].trainingRows);
    };
    if (common.empty() || std::min(shareKept(Side::Source), shareKept(Side::Target)) > 0.9F)
        throw Error("the stage common-kinds finds no clusters that the sides have in other shares");

    const BySide<Index> before{next.source.firstPreparedRow, next.target.firstPreparedRow};
    for (const Side side : bothSides) {
        Indices quota(kinds[side].centres.rows());
        for (Index place = 0; place < std::ssize(common); ++place)
            quota[matched[side][place]] = std::lround(shares[place] * counts[side].sum());
        trainOnly(rowsWithin(kinds[side].ofRow, std::move(quota)), next[side]);
    }
    for (RowPairs *pairs : {&next.pairs, &next.weakPairs, &next.rejected}) {
        for (RowPair &pair : *pairs)
            pair = {pair.source + next.source.firstPreparedRow - before.source,
                    pair.target + next.target.firstPreparedRow - before.target};
    }
    run.candidate = std::move(next);
}

} // namespace alignscope::stage
