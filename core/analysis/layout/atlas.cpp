#include "core/analysis/layout/atlas.h"

#include "core/analysis/transfer.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"

#include <utility>

namespace alignscope {
namespace {

/// Among equally many rows of each side, so that neither outnumbers the other.
double mixingOf(const SpaceView &space)
{
    const Index each = std::min<Index>({space.sources.rows(), space.targets.rows(), 20000});
    if (each == 0)
        return 0;
    Matrix rows(2 * each, space.sources.cols());
    rows << gather(space.sources, evenlySpaced(space.sources.rows(), each)),
        gather(space.targets, evenlySpaced(space.targets.rows(), each));
    const Indices queries = evenlySpaced(rows.rows(), 1000);
    const Neighbours nearest = topK(gather(rows, queries), rows, 11);
    double others = 0;
    for (Index i = 0; i < nearest.rows.rows(); ++i) {
        for (const Index row : nearest.rows.row(i))
            others += (row < each) != (queries[i] < each) ? 1 : 0;
    }
    return others / static_cast<double>(nearest.rows.rows() * (nearest.rows.cols() - 1));
}

} // namespace

Atlas makeAtlas(const EmbeddingSet &source, const EmbeddingSet &target, const SpaceView &space,
                const LayoutSettings &settings, const std::optional<std::string> &column)
{
    if (column && !column->empty() && source.column(*column) == nullptr)
        requireColumn(target, *column);
    const WorkScope &whole = WorkScope::current();
    double from = 0;
    double share = 0.2;
    const WorkScope part(whole.stopToken(), [&](double fraction) { whole.report(from + share * fraction); });
    const Matrix targetAlone = layOutTarget(target.vectors(), settings);
    from = std::exchange(share, 0.78);
    return atlasOf(layOutTogether(space, targetAlone, settings), source, target, space,
                   column ? *column : namingColumn(source, target), settings.seed);
}

Atlas atlasOf(Layout layout, const EmbeddingSet &source, const EmbeddingSet &target, const SpaceView &space,
              const std::string &column, std::uint64_t seed)
{
    std::vector<Partition> levels = findRegions(layout, space, seed);
    for (Partition &level : levels)
        nameRegions(level, space, {&source, &target}, column);
    return {std::move(layout), std::move(levels), mixingOf(space)};
}

Atlas atlasOfTarget(Matrix targetAlone, const EmbeddingSet &source, const EmbeddingSet &target,
                    const std::string &column, std::uint64_t seed)
{
    const SearchSpace own{Matrix(0, target.dimensions()),
                          transformed(target.vectors(), intoOwnSpace(target.vectors()))};
    return atlasOf({Matrix(0, 2), std::move(targetAlone)}, source, target, own, column, seed);
}

Table atlasTable(const Atlas &atlas, const EmbeddingSet &source, const EmbeddingSet &target, size_t level)
{
    constexpr double missing = std::numeric_limits<double>::quiet_NaN();
    const Partition &partition = atlas.levels.at(level);
    const std::vector<std::string> titles = partition.titles();
    Table table{{"side", "label", "x", "y", "region"}};
    for (const Side side : bothSides) {
        const EmbeddingSet &set = side == Side::Source ? source : target;
        const std::string name(sideName(side));
        const size_t first = table.rows.size();
        table.rows.resize(first + set.rows() + set.leftOut().size());
        for (Index row = 0; row < set.rows(); ++row)
            table.rows[first + set.rowInFile(row)] = {name, set.labels()[row], atlas.layout[side](row, 0),
                                                      atlas.layout[side](row, 1),
                                                      titles[partition.regionOfRow[side][row]]};
        for (const EmbeddingSet::LeftOutRow &row : set.leftOut())
            table.rows[first + row.rowInFile] = {name, row.label, missing, missing, std::string()};
    }
    return table;
}

} // namespace alignscope
