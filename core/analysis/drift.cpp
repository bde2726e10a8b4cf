#include "core/analysis/drift.h"

#include "core/analysis/compare/sample.h"
#include "core/compute/decompose.h"
#include "core/compute/product.h"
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

/// Some of the pairs' vectors as the files hold them, at length 1.
BySide<Matrix> someVectors(const EmbeddingSet &source, const EmbeddingSet &target, const RowPairs &pairs, Index most)
{
    RowPairs some;
    for (const Index pair : evenlySpaced(std::ssize(pairs), most))
        some.push_back(pairs[pair]);
    return {unitRows(gather(source.vectors(), sourceRows(some))), unitRows(gather(target.vectors(), targetRows(some)))};
}

/// Whether row i is the same thing on both sides. No map has a say, as one may have been fitted to these pairs.
bool keepTheirNeighbours(const BySide<Matrix> &rows)
{
    // Among 1,000 unrelated rows, 1% have their nearest neighbour among the other side's ten nearest. Among two
    // embeddings of the same things, most have.
    constexpr Index nearby = 10;
    constexpr double leastShare = 0.25;
    const auto neighboursIn = [](const Matrix &vectors, Index count) {
        const Matrix own = unitRows(centred(vectors));
        return topK(own, own, 1 + count).rows;
    };
    const auto before = neighboursIn(rows.source, 1);
    const auto after = neighboursIn(rows.target, nearby);
    double kept = 0;
    for (Index row = 0; row < before.rows(); ++row)
        kept += (after.row(row).array() == before(row, before.cols() - 1)).any() ? 1 : 0;
    return kept >= leastShare * static_cast<double>(before.rows());
}

/// Whether the pairs are near each other as they are, and neither a rotation nor a shift that is fitted to half of them
/// brings the other half nearer.
bool areInOneSpace(const BySide<Matrix> &rows)
{
    constexpr Index fewestPairs = 20;
    // A map that does nothing may seem this much better by chance.
    constexpr float tolerance = 1.05F;
    const Index half = rows.source.rows() / 2;
    if (rows.source.cols() != rows.target.cols() || 2 * half < fewestPairs)
        return false;
    const auto everyOther = [&](Side side, Index first) {
        return Matrix(rows[side](Eigen::seqN(first, half, 2), Eigen::all));
    };
    const BySide<Matrix> fitted{everyOther(Side::Source, 0), everyOther(Side::Target, 0)};
    const BySide<Matrix> heldOut{everyOther(Side::Source, 1), everyOther(Side::Target, 1)};
    const auto missOf = [&](const Matrix &moved) { return medianOf((moved - heldOut.target).rowwise().squaredNorm()); };
    const float asTheyAre = missOf(heldOut.source);
    return 2 * asTheyAre < missOf(heldOut.source.colwise().reverse())
        && asTheyAre <= tolerance * missOf(heldOut.source.rowwise() + meanRow(fitted.target - fitted.source))
        && asTheyAre <= tolerance * missOf(product(heldOut.source, procrustes(fitted.source, fitted.target)));
}

DriftRanking rankPairs(const RowPairs &shared, const SpaceView &space, Index count, Index neighbours, DriftOrder order)
{
    std::vector<Drift> all;
    for (const RowPair &pair : shared)
        all.push_back({pair, std::max(0.0F, 1 - space.sources.row(pair.source).dot(space.targets.row(pair.target)))});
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

} // namespace

DriftRanking rankDrift(const EmbeddingSet &source, const EmbeddingSet &target, const SpaceView &space, Index count,
                       Index neighbours, DriftOrder order)
{
    constexpr Index pairsLookedAt = 1000;
    RowPairs shared = identicalLabels(source, target);
    std::erase_if(shared, [&](const RowPair &pair) {
        return pair.source >= space.sources.rows() || pair.target >= space.targets.rows();
    });
    if (shared.empty())
        return {.moved = {}, .obstacle = "share no label, so no row can be followed from one to the other"};
    const BySide<Matrix> some = someVectors(source, target, shared, pairsLookedAt);
    if (areInOneSpace(some)) {
        const SearchSpace own{unitRows(source.vectors().topRows(space.sources.rows())),
                              unitRows(target.vectors().topRows(space.targets.rows()))};
        DriftRanking ranking = rankPairs(shared, own, count, neighbours, order);
        ranking.mapped = false;
        return ranking;
    }
    if (isLabelledByNumber(source) && isLabelledByNumber(target) && !keepTheirNeighbours(some))
        return {.moved = {},
                .obstacle =
                    "have only numbers for labels, and rows with the same number are not alike, so no row can be "
                    "followed from one to the other"};
    return rankPairs(shared, space, count, neighbours, order);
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
