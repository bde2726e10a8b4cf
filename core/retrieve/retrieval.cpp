#include "core/retrieve/retrieval.h"

#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/compute/sort.h"
#include "core/compute/top_k_tile.h"

#include <algorithm>
#include <numeric>

namespace alignscope {
namespace {

/// Spreads the progress of several searches over one bar, by the products that each needs.
class Meter
{
public:
    explicit Meter(Index products) : m_total(static_cast<double>(std::max<Index>(products, 1))) { }

    Neighbours topK(const MatrixView &queries, const MatrixView &candidates, Index k, const Vector &bias = {})
    {
        constexpr Index chunk = 2048;
        Neighbours all;
        all.scores.resize(queries.rows(), std::min(k, candidates.rows()));
        all.rows.resize(queries.rows(), all.scores.cols());
        for (Index first = 0; first < queries.rows(); first += chunk) {
            const Index count = std::min(chunk, queries.rows() - first);
            const Neighbours part = alignscope::topK(queries.middleRows(first, count), candidates, k, bias);
            all.scores.middleRows(first, count) = part.scores;
            all.rows.middleRows(first, count) = part.rows;
            m_done += static_cast<double>(count * candidates.rows());
            WorkScope::current().report(m_done / m_total);
        }
        return all;
    }

private:
    double m_total;
    double m_done = 0;
};

/// The targets that can be among the queries' best by CSLS. Finding each target's crowding costs a pass over all
/// sources, so for a few queries it is found only for their nearest targets.
Indices cslsCandidates(const SearchSpace &space, const Matrix &queries, Index k)
{
    const Index shortlist = 256 + 8 * k;
    if (queries.rows() * shortlist * 2 > space.targets.rows())
        return {};
    const auto nearest = topK(queries, space.targets, shortlist).rows;
    Indices rows(nearest.data(), nearest.data() + nearest.size());
    std::sort(rows.begin(), rows.end());
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows;
}

Neighbours byCsls(const SearchSpace &space, const Matrix &queries, Index k)
{
    const Indices candidates = cslsCandidates(space, queries, k);
    const Matrix some = gather(space.targets, candidates);
    const Matrix &targets = candidates.empty() ? space.targets : some;

    Meter meter(targets.rows() * (space.sources.rows() + queries.rows()) + queries.rows() * space.targets.rows());
    const Vector targetCrowding = meter.topK(targets, space.sources, cslsNeighbours).meanScores(cslsNeighbours);
    const Vector queryCrowding = meter.topK(queries, space.targets, cslsNeighbours).meanScores(cslsNeighbours);
    Neighbours best = meter.topK(queries, targets, k, -targetCrowding / 2);
    best.scores = (2 * best.scores).colwise() - queryCrowding;
    if (!candidates.empty())
        best.rows = best.rows.unaryExpr([&](std::int32_t row) { return static_cast<std::int32_t>(candidates[row]); });
    return best;
}

Neighbours byGc(const Matrix &targets, const Matrix &pivotPool, const Matrix &queries, Index k)
{
    constexpr Index mostPivots = 20000;
    constexpr Index tileRows = 256;
    // A query is often a pivot too, and must not lose to itself through rounding.
    constexpr float tie = 1e-6F;

    const Matrix pivots = gather(pivotPool, evenlySpaced(pivotPool.rows(), mostPivots));

    BestLists lists(queries.rows(), std::min(k, targets.rows()));
    for (Index firstTarget = 0; firstTarget < targets.rows(); firstTarget += tileRows) {
        const auto tile = targets.middleRows(firstTarget, std::min(tileRows, targets.rows() - firstTarget));
        Matrix rivals = productABt(tile, pivots);
        parallelRows(rivals.rows(), 32,
                     [&](Index first, Index count) { sortEachRow(rivals.middleRows(first, count)); });
        parallelRows(queries.rows(), tileRows, [&](Index first, Index count) {
            Matrix scores(count, tile.rows());
            tileProduct(Form::ABt, queries.middleRows(first, count), tile, scores);
            for (Index query = 0; query < count; ++query) {
                // Only ranks that could still enter the query's list are worth a search.
                const float threshold = lists.thresholds()[first + query];
                const auto reach = static_cast<Index>(std::min(2 - threshold, static_cast<float>(pivots.rows())));
                for (Index target = 0; target < tile.rows(); ++target) {
                    const float *best = &rivals(target, 0);
                    const float cosine = scores(query, target);
                    const Index rank = std::lower_bound(best, best + reach, cosine + tie, std::greater()) - best;
                    scores(query, target) = cosine / 2 - static_cast<float>(rank);
                }
            }
            offerTile(scores, first, firstTarget, lists, nullptr);
        });
        WorkScope::current().report(static_cast<double>(firstTarget) / static_cast<double>(targets.rows()));
    }
    return lists.neighbours();
}

} // namespace

const std::vector<std::string> &retrievalNames()
{
    static const std::vector<std::string> names{"nn", "csls", "gc", "gc-target-pivots"};
    return names;
}

Retrieval retrievalNamed(std::string_view name)
{
    const auto &names = retrievalNames();
    OptionSpec::choice("retrieval", {}, names, {}).checked(std::string(name));
    return static_cast<Retrieval>(std::find(names.begin(), names.end(), name) - names.begin());
}

Neighbours retrieve(const SearchSpace &space, const Indices &queries, Index k, Retrieval rule)
{
    const Matrix vectors = gather(space.sources, queries);
    switch (rule) {
    case Retrieval::Csls:
        return byCsls(space, vectors, k);
    case Retrieval::Gc:
        return byGc(space.targets, space.sources, vectors, k);
    case Retrieval::GcTargetPivots:
        return byGc(space.targets, space.targets, vectors, k);
    case Retrieval::Nearest:
        break;
    }
    return Meter(vectors.rows() * space.targets.rows()).topK(vectors, space.targets, k);
}

} // namespace alignscope
