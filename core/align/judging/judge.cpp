#include "core/align/judging/judge.h"

#include "core/align/judging/evidence.h"
#include "core/data/text.h"

#include <algorithm>
#include <cmath>

namespace alignscope {
namespace {

using Outcome = Verdict::Outcome;

// tests/benchmarks/verdicts.py shows how these divide runs of known quality.
constexpr double convincingGain = 1.18;
constexpr double chanceGain = 1.09;
constexpr double convincingPairs = 0.3;

/// The more alike two sets are, the more of the matches any good map between them makes.
double enoughKept(double gain)
{
    return 0.25 + 0.35 * std::clamp(gain - 1, 0.15, 1.0);
}

std::string percent(double fraction)
{
    return concat(std::lround(100 * fraction), '%');
}

Verdict fromEvidence(const Evidence &evidence, Index pairs)
{
    const Evidence::OfPairs ofPairs = evidence.ofPairs.value_or(Evidence::OfPairs());
    const std::string gain =
        concat("Under this map the two sides fit each other ", percent(evidence.gain - 1), " better than by chance");
    const std::string morePairs = pairs == 0 ? "Give 25 or more known pairs" : "Check the pairs, give more of them";
    if (evidence.gain >= convincingGain && evidence.kept >= enoughKept(evidence.gain))
        return {Outcome::Aligned, gain + ", and its matches hold up on fresh rows.", {}};
    if (ofPairs.predicted >= convincingPairs && ofPairs.kept >= enoughKept(evidence.gain)) {
        return {Outcome::Aligned,
                concat("The pairs bear each other out: for ", percent(ofPairs.predicted),
                       " of those set aside, the others put the partner among the ten nearest."),
                "The two sets are not much alike, so expect errors away from the pairs."};
    }
    if (evidence.gain >= convincingGain || ofPairs.predicted >= convincingPairs) {
        return {Outcome::Uncertain, "There is a good map near this one, but this one makes few of its matches.",
                "Use the auto method, which refines the map, or give more pairs."};
    }
    if (evidence.gain >= chanceGain)
        return {Outcome::Uncertain, gain + ", which is little: it may be right only in part.",
                morePairs + ", or raise the effort of auto."};
    return {Outcome::Failed,
            "Under this map the two sides fit each other hardly better than by chance, so its matches mean nothing.",
            morePairs + ", or raise the effort of auto. Sets with different content may have no map at all."};
}

} // namespace

Verdict judge(const State &state, Random &random)
{
    if (std::min(state.source.trainingRows, state.target.trainingRows) < fewestRowsToJudge) {
        return {
            Outcome::Uncertain,
            concat("With fewer than ", fewestRowsToJudge, " rows a side, a right map cannot be told from a lucky one."),
            "Check it on pairs that the fit has not seen."};
    }
    const Evidence evidence = weigh(state, random);
    Verdict verdict = fromEvidence(evidence, std::ssize(state.pairs));
    verdict.evidence = evidence.gain;
    return verdict;
}

} // namespace alignscope
