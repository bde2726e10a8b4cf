#include "core/analysis/drift.h"

#include "core/compute/rows.h"
#include "core/data/text.h"

#include <algorithm>

namespace alignscope {
namespace {

std::vector<Indices> neighboursWithin(const MatrixView &side, const Indices &rows, Index count)
{
    const auto nearest = retrieve({side, side}, rows, count + 1, Retrieval::Nearest).rows;
    std::vector<Indices> lists;
    for (Index i = 0; i < nearest.rows(); ++i) {
        Indices &list = lists.emplace_back(nearest.row(i).begin(), nearest.row(i).end());
        std::erase(list, rows[i]);
        list.resize(std::min(std::ssize(list), count));
    }
    return lists;
}

std::string labelList(const EmbeddingSet &set, const Indices &rows)
{
    std::vector<std::string> labels;
    for (const Index row : rows)
        labels.push_back(displayText(set.labels()[row]));
    return join(labels, ", ");
}

} // namespace

DriftRanking rankDrift(const EmbeddingSet &source, const EmbeddingSet &target, const SpaceView &space, Index count,
                       Index neighbours)
{
    std::vector<Drift> all;
    for (const RowPair &pair : identicalLabels(source, target)) {
        if (pair.source < space.sources.rows() && pair.target < space.targets.rows())
            all.push_back(
                {pair, std::max(0.0F, 1 - space.sources.row(pair.source).dot(space.targets.row(pair.target)))});
    }
    if (all.empty())
        return {};
    std::stable_sort(all.begin(), all.end(), [](const Drift &a, const Drift &b) { return a.distance > b.distance; });
    DriftRanking ranking{
        std::ssize(all), all[all.size() / 2].distance, {all.begin(), all.begin() + std::min(count, std::ssize(all))}};

    RowPairs pairs;
    for (const Drift &drift : ranking.moved)
        pairs.push_back(drift.rows);
    const std::vector<Indices> before = neighboursWithin(space.sources, sourceRows(pairs), neighbours);
    const std::vector<Indices> after = neighboursWithin(space.targets, targetRows(pairs), neighbours);
    for (size_t i = 0; i < pairs.size(); ++i) {
        ranking.moved[i].oldNeighbours = before[i];
        ranking.moved[i].newNeighbours = after[i];
    }
    return ranking;
}

Table driftTable(const DriftRanking &ranking, const EmbeddingSet &source, const EmbeddingSet &target)
{
    Table table{{"label", "distance", "old_neighbours", "new_neighbours"}};
    for (const Drift &drift : ranking.moved)
        table.rows.push_back({displayText(source.labels()[drift.rows.source]), drift.distance,
                              labelList(source, drift.oldNeighbours), labelList(target, drift.newNeighbours)});
    return table;
}

} // namespace alignscope
