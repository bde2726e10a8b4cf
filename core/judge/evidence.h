#pragma once

#include "core/judge/candidate.h"

/// The evidence that single rows correspond, without any pairs. docs/methods.md has the reasoning.
///
/// How close matched rows are says little, because a fit makes its own matches close whether they are right or not. So
/// the map is only the start of a short self-learning run, each round on other rows, in which what was fitted to single
/// rows wears off. The same run from a random rotation is the null.
namespace alignscope {

struct Evidence
{
    /// The agreement reached from the map, over that reached by chance: about 1 for a wrong map.
    double gain = 1;
    /// The share of that run's final matches that the map makes itself: low for a map that only points the way.
    double kept = 0;
    double twinExcess = 0; ///< See twins.h.
    /// 1 − cosine from a typical row to its nearest. The smaller it is, the more the gain is a matter of luck.
    double nearestNeighbourGap = 1;
    /// Of many known pairs, the map bears out less than a quarter.
    bool missesPairs = false;
    /// The source fits the target better than it fits a copy with each column shuffled. Unrelated tables of counts or
    /// ratings lie on one grid, and fit each other well, but no better than that.
    bool beatsShuffledColumns = false;

    bool hasTwins() const;
    /// This map matches single rows.
    bool matchesRows() const;
    /// This one or a map near it does.
    bool leadsToRowMatches() const;
    /// The gain is more than chance gives, though it may be little.
    bool gainExceedsChance() const;
};

/// The probe's size: more of either makes the gain steadier, and the verdict slower.
constexpr Index judgedRows = 4000;
constexpr Index mostComponents = 96;

/// With fewer rows a side, chance agreement varies too much to compare with.
constexpr Index fewestRowsToJudge = 100;

Evidence weigh(const Candidate &candidate, Random &random);

} // namespace alignscope
