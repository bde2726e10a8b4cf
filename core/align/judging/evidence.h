#pragma once

#include "core/align/stages/stage.h"
#include "core/align/state.h"

#include <optional>

/// What can be measured about a map without test pairs. docs/auto.md has the reasoning and the calibration.
///
/// How close matched rows are says little, because a fit makes its own matches close whether they are right or not. So
/// the map is only the start of a short self-learning run, each round on other rows, in which what was fitted to single
/// rows wears off. The same run from a random rotation is the measure of chance.
namespace alignscope {

struct Evidence
{
    /// The agreement reached from the map, over that reached by chance: about 1 for a wrong map.
    double gain = 1;
    /// The share of that run's final matches that the map makes itself: low for a map that only points the way.
    double kept = 0;

    struct OfPairs
    {
        /// Of a fifth of the user's pairs, the share whose partner a fit on the others puts among its ten nearest.
        double predicted = 0;
        /// The share of that fit's matches that the map makes too.
        double kept = 0;
    };
    std::optional<OfPairs> ofPairs; ///< If there are pairs enough.
};

/// With fewer rows a side, chance agreement varies too much to compare with.
constexpr Index fewestRowsToJudge = 100;

Evidence weigh(const State &state, Random &random);
/// Its work, as stages count theirs.
double judgingCost(const Shape &shape);

} // namespace alignscope
