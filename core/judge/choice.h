#pragma once

#include "core/judge/evidence.h"
#include "core/judge/group_fit.h"
#include "core/judge/held_out.h"
#include "core/judge/overlap.h"
#include "core/judge/verdict.h"

/// The choice among candidates: the first that is as good as the best. docs/methods.md has the rule.
namespace alignscope {

/// What has been measured of one candidate. Several with one name are its settings, such as its ridges.
struct Assessment
{
    std::string name;
    bool inPlace = false;
    bool searched = false; ///< It comes from a search of the distributions, and not from the pairs alone.
    bool modesSearched = false; ///< As in Rivals.
    bool predictsTarget = false; ///< Its shared space is the target's own, where an index can be searched.
    std::optional<PairScores> pairs = {};
    std::optional<Overlap> overlap = {}; ///< Of a map in place.
    /// Of a map in place that matches rows: those matches show that the columns are related, but not the same.
    bool columnsDiffer = false;
    std::optional<Evidence> evidence = {};
    std::optional<ShapeFit> shape = {};
};

/// In the order in which they were tried, which is from the simplest up.
using Assessments = std::vector<Assessment>;

/// The place of the winner. There must be at least one.
size_t winnerOf(const Assessments &all);

/// False if the leader is so good that a candidate of that kind, not yet measured, is not worth its time.
bool isWorthTrying(const Assessments &all, const Assessment &next);

/// The winner's assessment, for the verdict. The best of many looks better than it is, so each fold's pairs are scored
/// by the candidate that the other folds would have chosen.
Assessment withoutWinnersLuck(const Assessments &all, size_t winner);

/// One line for each name.
std::vector<CandidateScore> scoresOf(const Assessments &all, size_t winner);

} // namespace alignscope
