#include "core/align/stages/rivals.h"

#include "core/align/one_sided.h"
#include "core/judge/group_fit.h"

#include <algorithm>

namespace alignscope {

State likeliestOf(std::vector<State> candidates, bool keepFirst)
{
    constexpr size_t mostModes = 12;
    struct Scored
    {
        State *state;
        GroupFit fit;
        double logOdds;
    };
    std::vector<Scored> ranked;
    for (State &candidate : candidates) {
        const GroupFit fit = groupFit(candidate);
        ranked.push_back({&candidate, fit, fit.logOdds() + pairLogOdds(candidate)});
    }
    std::ranges::stable_sort(ranked, std::greater(), &Scored::logOdds);
    std::erase_if(ranked,
                  [least = ranked.front().logOdds - rivalMargin](const Scored &one) { return one.logOdds < least; });
    if (keepFirst)
        std::ranges::stable_partition(ranked, [&](const Scored &one) { return one.state == candidates.data(); });
    ranked.resize(std::min(ranked.size(), mostModes));

    FoundModes modes;
    if (ranked.size() > 1) {
        for (const Scored &one : ranked)
            modes.push_back(
                {completeMappingQuickly(*one.state), one.state->matching(probeRows).agreement(), one.fit.mmd});
    }
    State chosen = std::move(*ranked.front().state);
    chosen.modes = {std::make_shared<const FoundModes>(std::move(modes))};
    return chosen;
}

} // namespace alignscope
