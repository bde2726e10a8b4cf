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

/// The targets that can be among the queries' best. CSLS and GC cost a pass over the sources for each target, so for a
/// few queries only their nearest targets are looked at. Empty if that would save little.
Indices shortlistFor(const SpaceView &space, const Matrix &queries, Index k)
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

Neighbours byCsls(const SpaceView &space, const MatrixView &targets, const Matrix &queries, Index k)
{
    Meter meter(targets.rows() * (space.sources.rows() + queries.rows()) + queries.rows() * space.targets.rows());
    const Vector targetCrowding = meter.topK(targets, space.sources, cslsNeighbours).meanScores(cslsNeighbours);
    const Vector queryCrowding = meter.topK(queries, space.targets, cslsNeighbours).meanScores(cslsNeighbours);
    Neighbours best = meter.topK(queries, targets, k, -targetCrowding / 2);
    best.scores = (2 * best.scores).colwise() - queryCrowding;
    return best;
}

Neighbours byGc(const MatrixView &targets, const MatrixView &pivotPool, const Matrix &queries, Index k)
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
            Matrix scores = productABt(queries.middleRows(first, count), tile);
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

SpaceView SpaceView::first(Index rows) const
{
    return {leading(sources, rows), leading(targets, rows)};
}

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

Neighbours retrieve(const SpaceView &space, const Indices &queries, Index k, Retrieval rule)
{
    const Matrix vectors = gather(space.sources, queries);
    if (rule == Retrieval::Nearest)
        return Meter(vectors.rows() * space.targets.rows()).topK(vectors, space.targets, k);

    const Indices shortlist = shortlistFor(space, vectors, k);
    const Matrix some = gather(space.targets, shortlist);
    const MatrixView targets = shortlist.empty() ? space.targets : MatrixView(some);
    Neighbours best = rule == Retrieval::Csls
        ? byCsls(space, targets, vectors, k)
        : byGc(targets, rule == Retrieval::Gc ? space.sources : space.targets, vectors, k);
    if (!shortlist.empty())
        best.rows = best.rows.unaryExpr([&](std::int32_t row) { return static_cast<std::int32_t>(shortlist[row]); });
    return best;
}

} // namespace alignscope
