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

double twinExcess(const Candidate &candidate)
{
    const Index width = std::min(candidate.source.width(), candidate.target.width());
    const Index rows = std::min(candidate.source.trainingRows, candidate.target.trainingRows);
    if (rows < 10 * width || candidate.map.fitted == Fitted::ByRegression)
        return 0;
    const Index reach = width <= narrowWidth ? candidate.target.trainingRows : probeRows;
    const Indices paired = sourceRows(candidate.pairs);
    const std::set<Index> known(paired.begin(), paired.end());
    Indices queries = evenlySpaced(candidate.source.top(reach).rows(), twinQueries);
    std::erase_if(queries, [&](Index row) { return known.contains(row); });
    if (queries.size() < 20)
        return 0;
    const Matrix targets = directions(candidate.target.top(reach), candidate.map.target);
    return meanStandOut(candidate.directionsOf(Side::Source, queries), targets, 0)
        - meanStandOut(gather(targets, evenlySpaced(targets.rows(), twinQueries)), targets, 1);
}

std::optional<Candidate> lockedOntoTwins(Candidate candidate)
{
    constexpr int rounds = 8;
    const Indices queries = evenlySpaced(candidate.source.trainingRows, twinQueries);
    candidate.setMap(candidate.linearMap());
    const Matrix targets = unitRows(candidate.target.top(candidate.target.trainingRows));
    for (int round = 0; round < rounds; ++round) {
        const Neighbours nearest = topK(candidate.directionsOf(Side::Source, queries), targets, 1);
        RowPairs matches;
        for (Index place = 0; place < std::ssize(queries); ++place)
            matches.push_back({queries[place], nearest.rows(place, 0)});
        candidate.setMap(candidate.procrustesOn(matches));
    }
    return twinExcess(candidate) >= convincingTwinExcess ? std::optional(std::move(candidate)) : std::nullopt;
}

} // namespace alignscope
