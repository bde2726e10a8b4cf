#pragma once

#include "core/data/random.h"

/// The evidence that single rows correspond, without any pairs. docs/verdict.md has the reasoning.
///
/// How close matched rows are says little, because a fit makes its own matches close whether they are right or not. So
/// the map is only the start of a short self-learning run, each round on other rows, in which what was fitted to single
/// rows wears off. The same run from a random rotation is the measure of chance.
namespace alignscope {

struct State;

struct Evidence
{
    /// The agreement reached from the map, over that reached by chance: about 1 for a wrong map.
    double gain = 1;
    /// The share of that run's final matches that the map makes itself: low for a map that only points the way.
    double kept = 0;
    double twinness = 0; ///< See twins.h.
    /// 1 − cosine from a typical row to its nearest. The smaller it is, the more the gain is a matter of luck.
    double room = 1;
    /// Of many known pairs, the map bears out less than a quarter.
    bool missesPairs = false;

    /// The rows fill enough dimensions for the gain to mean something, which a few clumps do not.
    bool isRoomy() const;
    bool hasTwins() const;
    /// A map that matches single rows is this one, or near it.
    bool isNear() const;
    /// It is this one.
    bool isConvincing() const;
    /// The gain is more than chance gives, though it may be little.
    bool isHopeful() const;
};

constexpr Index judgedRows = 4000;
constexpr Index mostComponents = 96;

/// With fewer rows a side, chance agreement varies too much to compare with.
constexpr Index fewestRowsToJudge = 100;

Evidence weigh(const State &state, Random &random);

} // namespace alignscope
