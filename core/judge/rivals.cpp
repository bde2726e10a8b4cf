#include "core/judge/rivals.h"

#include "core/judge/group_fit.h"
#include "core/judge/held_out.h"

#include <algorithm>

namespace alignscope {
namespace {

constexpr size_t mostModes = 12;

/// What the user's pairs say for the map, as a log-likelihood: each adds −log(0.02 + the share of the targets that the
/// map puts nearer than its partner).
double pairLogOdds(const Candidate &candidate)
{
    const RowPairs pairs = merged(candidate.weakPairs, candidate.pairs);
    return pairs.empty() ? 0 : -(sharesOfKnownPairs(candidate, pairs).array() + 0.02F).log().sum();
}

} // namespace

Candidate likeliestOf(std::vector<Candidate> maps, bool keepFirst)
{
    struct Scored
    {
        Candidate *map;
        double logOdds;
    };
    std::vector<Scored> ranked;
    for (Candidate &map : maps) {
        map.rivals = {};
        ranked.push_back({&map, groupFit(map).logOdds() + pairLogOdds(map)});
    }
    std::ranges::stable_sort(ranked, std::greater(), &Scored::logOdds);
    std::erase_if(ranked,
                  [least = ranked.front().logOdds - rivalMargin](const Scored &one) { return one.logOdds < least; });
    if (keepFirst)
        std::ranges::stable_partition(ranked, [&](const Scored &one) { return one.map == maps.data(); });

    std::vector<Candidate> others;
    for (size_t place = 1; place < std::min(ranked.size(), mostModes); ++place)
        others.push_back(std::move(*ranked[place].map));
    Candidate chosen = std::move(*ranked.front().map);
    chosen.rivals = {std::make_shared<const std::vector<Candidate>>(std::move(others))};
    return chosen;
}

} // namespace alignscope
