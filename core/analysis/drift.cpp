#include "core/analysis/drift.h"

#include "core/compute/rows.h"
#include "core/data/text.h"

#include <algorithm>
#include <cmath>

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

double medianOfDistances(std::vector<double> values)
{
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

/// The distances of labels that are about equally rare.
struct NoiseBand
{
    double middle = 0; ///< Its place among all labels.
    double median = 0;
    double spread = 0;
};

/// Bands widen along the list, as frequency changes ever more slowly with rank.
std::vector<NoiseBand> noiseBands(const std::vector<Drift> &byRarity)
{
    constexpr Index narrowest = 50;
    constexpr double deviationsPerMad = 1.4826;
    std::vector<NoiseBand> bands;
    for (Index first = 0, end = 0; first < std::ssize(byRarity); first = end) {
        end = first + std::max(narrowest, first / 5);
        end = end + narrowest > std::ssize(byRarity) ? std::ssize(byRarity) : end;
        std::vector<double> values;
        for (Index i = first; i < end; ++i)
            values.push_back(byRarity[i].distance);
        const double median = medianOfDistances(values);
        for (double &value : values)
            value = std::abs(value - median);
        bands.push_back({static_cast<double>(first + end - 1) / 2, median,
                         std::max(deviationsPerMad * medianOfDistances(values), 1e-3)});
    }
    return bands;
}

void setAgainstNoise(std::vector<Drift> &all)
{
    // The side on which a label is rarer gives it most of its noise.
    std::ranges::stable_sort(all, {},
                             [](const Drift &drift) { return std::max(drift.rows.source, drift.rows.target); });
    const std::vector<NoiseBand> bands = noiseBands(all);
    size_t band = 0;
    for (size_t i = 0; i < all.size(); ++i) {
        const auto place = static_cast<double>(i);
        while (band + 1 < bands.size() && bands[band + 1].middle <= place)
            ++band;
        const NoiseBand &from = bands[band];
        const NoiseBand &to = bands[std::min(band + 1, bands.size() - 1)];
        const double share = std::clamp((place - from.middle) / std::max(to.middle - from.middle, 1.0), 0.0, 1.0);
        all[i].noise = std::lerp(from.median, to.median, share);
        all[i].excess = (all[i].distance - all[i].noise) / std::lerp(from.spread, to.spread, share);
    }
}

} // namespace

DriftRanking rankDrift(const EmbeddingSet &source, const EmbeddingSet &target, const SpaceView &space, Index count,
                       Index neighbours, DriftOrder order)
{
    std::vector<Drift> all;
    for (const RowPair &pair : identicalLabels(source, target)) {
        if (pair.source < space.sources.rows() && pair.target < space.targets.rows())
            all.push_back(
                {pair, std::max(0.0F, 1 - space.sources.row(pair.source).dot(space.targets.row(pair.target)))});
    }
    if (all.empty())
        return {};
    setAgainstNoise(all);
    std::ranges::sort(all, {}, [](const Drift &drift) { return std::pair{-drift.distance, drift.rows}; });
    const double median = all[all.size() / 2].distance;
    if (order == DriftOrder::Excess)
        std::ranges::stable_sort(all, std::greater(), &Drift::excess);
    DriftRanking ranking{std::ssize(all), median, {all.begin(), all.begin() + std::min(count, std::ssize(all))}, order};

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
    if (ranking.order == DriftOrder::Excess) {
        table.header.insert(table.header.end(), {"noise", "excess"});
        for (size_t i = 0; i < table.rows.size(); ++i)
            table.rows[i].insert(table.rows[i].end(), {ranking.moved[i].noise, ranking.moved[i].excess});
    }
    return table;
}

} // namespace alignscope
