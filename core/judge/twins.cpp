#include "core/judge/twins.h"

#include "core/compute/rows.h"
#include "core/compute/top_k.h"
#include "core/retrieve/spaces.h"

#include <set>

namespace alignscope {
namespace {

constexpr Index twinQueries = 400;

/// The mean logarithm of the squared distance to the neighbour after `first`, over that to `first`.
double meanStandOut(const Matrix &queries, const Matrix &targets, Index first)
{
    const Neighbours nearest = topK(queries, targets, first + 2);
    double sum = 0;
    std::set<Index> claimed;
    for (Index row = 0; row < queries.rows(); ++row) {
        // A fit can put a whole clump on one target, which is the twin of one row at most.
        if (!claimed.insert(nearest.rows(row, first)).second)
            continue;
        const auto distance = [&](Index rank) {
            return (queries.row(row) - targets.row(nearest.rows(row, rank))).squaredNorm() + 1e-12;
        };
        sum += std::min(4.0, std::log(distance(first + 1) / distance(first)));
    }
    return sum / static_cast<double>(queries.rows());
}

} // namespace

double twinness(const State &state)
{
    const Index width = std::min(state.source.width(), state.target.width());
    const Index rows = std::min(state.source.trainingRows, state.target.trainingRows);
    if (rows < 10 * width || state.fitted == Fitted::ByRegression)
        return 0;
    const Index reach = width <= narrowWidth ? state.target.trainingRows : probeRows;
    const Indices paired = sourceRows(state.pairs);
    const std::set<Index> known(paired.begin(), paired.end());
    Indices queries = evenlySpaced(state.source.top(reach).rows(), twinQueries);
    std::erase_if(queries, [&](Index row) { return known.contains(row); });
    if (queries.size() < 20)
        return 0;
    const Matrix targets = directions(state.target.top(reach), state.targetMap);
    return meanStandOut(directions(gather(*state.source.working, queries), state.sourceMap), targets, 0)
        - meanStandOut(gather(targets, evenlySpaced(targets.rows(), twinQueries)), targets, 1);
}

std::optional<State> lockedOntoTwins(State state)
{
    constexpr int rounds = 8;
    const Indices queries = evenlySpaced(state.source.trainingRows, twinQueries);
    state.setMap(state.linearMap());
    const Matrix targets = unitRows(state.target.top(state.target.trainingRows));
    for (int round = 0; round < rounds; ++round) {
        const Neighbours nearest =
            topK(directions(gather(*state.source.working, queries), state.sourceMap), targets, 1);
        RowPairs matches;
        for (Index place = 0; place < std::ssize(queries); ++place)
            matches.push_back({queries[place], nearest.rows(place, 0)});
        state.setMap(state.procrustesOn(matches));
    }
    return twinness(state) >= convincingTwinness ? std::optional(std::move(state)) : std::nullopt;
}

} // namespace alignscope
