#include "core/judge/judge.h"

#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/judge/twins.h"

#include <algorithm>
#include <cmath>

namespace alignscope {
namespace {

using Outcome = Verdict::Outcome;
using Grain = Verdict::Grain;

/// Single rows correspond if this share of the partners is among the ten nearest rows.
constexpr double convincingAmongTen = 0.4;
/// Unrelated groups sometimes fit fairly well, but not so well.
constexpr double negligibleMisfit = 0.02;

/// A typical row then has twice as many neighbours of its own side as of the other.
constexpr float plainImbalance = 0.33F;
constexpr Index pairsThatSpan = 75;
/// 1 − cosine from a typical row to its nearest neighbour.
constexpr double wideGap = 0.1;

constexpr const char *useOfRows = "Use the map. Its most confident matches are the likeliest to be right.";
constexpr const char *useOfGroups =
    "Use the map for groups, as in carrying a class across. Do not rely on which single "
    "row a match is.";
constexpr const char *namingAlikeRows =
    "If they should coincide, give known pairs, or a column of classes as the groups (--groups).";

/// Reads a verdict off what has been measured of one map.
class VerdictRules
{
public:
    VerdictRules(const Candidate &candidate, const Assessment &measured, Random &random)
        : m_candidate(candidate), m_measured(measured), m_evidence(*measured.evidence), m_random(random)
    {
        if (measured.pairs && measured.pairs->heldOut)
            m_heldOut = &*measured.pairs;
        const PreparedData &data = *candidate.data;
        if (const RowPairs known = merged(data.weakPairs, merged(data.unusedPairs, data.pairs)); !known.empty())
            m_shares = sharesOfKnownPairs(candidate, candidate.asWorkingRows(known));
    }

    Verdict verdict() const
    {
        std::optional<Verdict> found = byRows();
        if (!found)
            found = byPairs();
        if (!found && m_measured.inPlace)
            found = byOverlap();
        if (!found) {
            const ShapeFit fit = m_measured.shape ? *m_measured.shape : shapeFit(m_candidate, m_random);
            found = byShape(fit);
            if (!found)
                return withoutFinding(fit);
        }
        if (!m_candidate.rivals.others->empty())
            return amongRivals(found->grain);
        if (found->outcome == Outcome::Aligned && pairsContradict()) {
            return {Outcome::Uncertain,
                    "The two sides fit each other under this map, but it contradicts the known pairs.",
                    "Check the pairs. If they are right, give more of them.", 0, found->grain};
        }
        return *found;
    }

private:
    std::string heldOutText() const
    {
        return concat("for pairs that were left out, the true partner is on average within the nearest ",
                      wholePercent(std::max(m_heldOut->foscttm(), 0.01)),
                      " of the other side, where a guess gives 50%.");
    }

    std::string morePairs() const
    {
        return m_shares.size() == 0 ? "Give 25 or more known pairs" : "Check the pairs, give more of them";
    }

    bool pairsAgree() const { return m_shares.size() > 0 && medianOf(m_shares) < usefulFoscttm; }

    /// Most lie no nearer than strangers do. Of two or three, one that fits is enough.
    bool pairsContradict() const
    {
        const Vector &shares =
            m_heldOut != nullptr && m_heldOut->shares.size() >= 20 ? m_heldOut->shares.matrix().eval() : m_shares;
        return shares.size() > 0 && medianOf(shares) > 0.3 && (shares.size() > 3 || shares.minCoeff() > 0.02);
    }

    double amongTen() const
    {
        return (m_heldOut->shares <= 10 / static_cast<float>(m_candidate.target.trainingRows)).cast<double>().mean();
    }

    /// Where rows lie as far apart as words do, a few pairs may all be of one corner, and vouch for that alone.
    bool pairsVouch() const
    {
        const bool areTooFew = m_shares.size() < pairsThatSpan && m_evidence.nearestNeighbourGap >= wideGap;
        return m_heldOut != nullptr && !areTooFew && m_heldOut->foscttmAtWorst() < usefulFoscttm;
    }

    std::optional<Verdict> byRows() const
    {
        if (m_evidence.hasTwins())
            return Verdict{Outcome::Aligned, "The map puts rows almost on top of single rows of the other side.",
                           useOfRows, 0, Grain::Rows};
        if (m_evidence.matchesRows())
            return Verdict{Outcome::Aligned,
                           "Single rows find partners on the other side, and the matches hold up on fresh rows.",
                           useOfRows, 0, Grain::Rows};
        // A search has been wherever self-learning leads, and found nothing better.
        const bool betterIsNear = !m_measured.searched && m_evidence.leadsToRowMatches();
        if (pairsVouch() && amongTen() >= convincingAmongTen && medianOf(m_heldOut->shares) < 0.03
            && (!betterIsNear || m_evidence.kept >= 0.2)) {
            return Verdict{Outcome::Aligned,
                           concat("The pairs bear each other out: for ", wholePercent(amongTen()),
                                  " of those left out, the others put the partner among the ten nearest."),
                           "Use the map, but expect more errors among rows that are unlike those with pairs.", 0,
                           Grain::Rows};
        }
        if (betterIsNear || (!m_measured.searched && !m_measured.inPlace && isNearTwins())) {
            return Verdict{Outcome::Uncertain,
                           "There is a good map near this one, but this one makes few of its matches.",
                           "Use the auto method, which refines the map, or give more pairs.", 0, Grain::Rows};
        }
        return std::nullopt;
    }

    bool isNearTwins() const
    {
        return std::max(m_candidate.source.width(), m_candidate.target.width()) <= narrowWidth
            && m_evidence.beatsShuffledColumns && lockedOntoTwins(m_candidate);
    }

    std::optional<Verdict> byPairs() const
    {
        if (!pairsVouch())
            return std::nullopt;
        return Verdict{Outcome::Aligned, "Groups of rows correspond: " + heldOutText(), useOfGroups, 0, Grain::Groups};
    }

    Verdict byOverlap() const
    {
        const double shared = m_measured.overlap->shared();
        if (shared < 0.1) {
            return {Outcome::Failed, "The two sides have next to no kind of row in common, so they were left apart.",
                    namingAlikeRows};
        }
        if (!m_evidence.beatsShuffledColumns) {
            return {pairsAgree() || m_measured.overlap->imbalance() < 0.05 ? Outcome::Uncertain : Outcome::Failed,
                    "The source fits the target no better than it fits a copy with each column shuffled, so nothing "
                    "shows that the two are related.",
                    morePairs() + '.'};
        }
        const std::string reason = concat(wholePercent(shared), " of one side's rows lie among rows of the other");
        if (shared < 0.5)
            return {Outcome::Uncertain, "Only " + reason + ", and the rest were left apart.", namingAlikeRows, 0,
                    Grain::Groups};
        const BySide<Eigen::ArrayXf> &imbalances = m_measured.overlap->imbalances;
        if (std::min(imbalances.source.mean(), imbalances.target.mean()) > plainImbalance)
            return {Outcome::Uncertain, reason + ", but the sides can still be told apart nearly everywhere.",
                    morePairs() + '.', 0, Grain::Groups};
        return {Outcome::Aligned, reason + ", with the same structure.", useOfGroups, 0, Grain::Groups};
    }

    std::optional<Verdict> byShape(const ShapeFit &fit) const
    {
        const bool searched = m_candidate.rivals.searched;
        const bool fitCounts = fit.hasShape() || (searched && m_candidate.source.width() <= 12);
        if (fit.misfit() > tolerableMisfit || !fitCounts)
            return std::nullopt;
        // So many pairs would stand out under any other map that fits the groups.
        const bool pairsDecide =
            pairsAgree() && m_shares.size() >= fewestPairsToJudge && m_heldOut == nullptr && fit.misfit() <= 0.1;
        const bool shapeDecides = fit.hasShape() && fit.misfit() <= negligibleMisfit && m_evidence.beatsShuffledColumns;
        if (pairsDecide || (searched && (pairsAgree() || shapeDecides))) {
            return Verdict{Outcome::Aligned,
                           concat("Groups and regions of the two sides coincide, and no other map ",
                                  pairsAgree() ? "fits both them and the known pairs." : "fits them as well."),
                           useOfGroups, 0, Grain::Groups};
        }
        if (searched) {
            return Verdict{Outcome::Uncertain,
                           "Groups of rows fit each other fairly well, but unrelated groups sometimes do so too.",
                           "Give a few known pairs, from different groups.", 0, Grain::Groups};
        }
        return Verdict{Outcome::Uncertain,
                       "Groups of rows fit each other under this map, but may do so under others too.",
                       m_measured.searched ? "Give more pairs."
                                           : "Use the auto method, which looks for those, or give more pairs.",
                       0, Grain::Groups};
    }

    Verdict amongRivals(Grain grain) const
    {
        const Index modes = 1 + std::ssize(*m_candidate.rivals.others);
        const std::string reason = m_candidate.rivals.continuum
            ? "A continuum of maps brings the sides together, as for a ring, which looks the same after any turn."
            : concat(modes, " different maps each bring the sides together, and the data do not say which is right.");
        return {Outcome::Uncertain, reason, "Give a known pair or two to choose among them.", 0, grain, modes};
    }

    Verdict withoutFinding(const ShapeFit &fit) const
    {
        // Calling a useful map failed is the worse mistake, so one standard error and a half will do.
        if (m_heldOut != nullptr && m_heldOut->significance() > 1.5 && m_heldOut->foscttm() < 0.45)
            return {Outcome::Uncertain, "The map is rough: " + heldOutText(), "Give more pairs."};
        if (m_evidence.gainExceedsChance())
            return {Outcome::Uncertain,
                    "This map fits only a little better than a random one, so it may be right only in part.",
                    morePairs() + ", or raise the effort of auto."};
        const bool pairsAreUnchecked = m_shares.size() < 20 && pairsAgree();
        if (m_evidence.nearestNeighbourGap < 0.15 && !m_candidate.rivals.searched
            && (pairsAreUnchecked || fit.misfit() < 1)) {
            return {Outcome::Uncertain,
                    "Single rows do not match under this map, and too little is known to tell whether groups do.",
                    morePairs() + '.'};
        }
        return {Outcome::Failed, "This map fits hardly better than a random one, so its matches mean nothing.",
                morePairs() + ", or raise the effort of auto. Sets with different content may have no map at all."};
    }

    const Candidate &m_candidate;
    const Assessment &m_measured;
    const Evidence &m_evidence;
    Random &m_random;
    const PairScores *m_heldOut = nullptr;
    Vector m_shares; ///< Of the known pairs under the map itself, which may have seen them.
};

std::string meaningOfExplained(double explained, Grain grain)
{
    const char *use = explained >= 0.9 ? "enough for mapped vectors to stand in for the target's own"
        : explained >= 0.6
        ? "enough to find related rows, though a search will rank them worse than with the target's own vectors"
        : grain == Grain::Rows
        ? "enough to find a row's partner, but not for mapped vectors to stand in for the target's own"
        : explained >= 0.15 ? "enough to tell broad kinds of row apart, and no more"
                            : "too little for mapped vectors to be of use";
    return concat(" For pairs that it was not fitted on, the map predicts ",
                  explained > 0 ? wholePercent(explained) : "none", " of the target's variance",
                  explained > 0 || grain != Grain::Rows ? concat(": ", use, '.')
                                                        : ", so use it only to find partners.");
}

} // namespace

Verdict judge(const Candidate &winner, const Assessment &measured, std::vector<CandidateScore> scores,
              std::optional<double> explained, Random &random)
{
    Verdict verdict;
    if (winner.data->fewerRows() >= fewestRowsToJudge) {
        verdict = VerdictRules(winner, measured, random).verdict();
        verdict.evidence = measured.evidence->gain;
    } else {
        verdict = {Outcome::Uncertain,
                   concat("With fewer than ", fewestRowsToJudge,
                          " different rows a side, a right map cannot be told from a lucky one."),
                   "Check it on pairs that the fit has not seen."};
        verdict.modes = 1 + std::ssize(*winner.rivals.others);
    }
    if (explained && std::isfinite(*explained)) {
        verdict.explained = explained;
        verdict.reason += meaningOfExplained(*explained, verdict.grain);
    }
    // The finding leads, and how the map was chosen comes last.
    if (const std::string choice = choiceText(scores); !choice.empty())
        verdict.reason += concat(' ', trimmed(choice));
    verdict.sameFeatures = measured.inPlace;
    verdict.candidates = std::move(scores);
    return verdict;
}

} // namespace alignscope
