#include "core/align/judging/judge.h"

#include "core/align/judging/held_out.h"
#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/judge/group_fit.h"
#include "core/judge/twins.h"

#include <algorithm>
#include <cmath>

namespace alignscope {
namespace {

using Outcome = Verdict::Outcome;
using Grain = Verdict::Grain;

// tests/benchmarks/verdicts.py shows how these divide runs of known quality.
constexpr double convincingAmongTen = 0.4;
constexpr double convincingCloseness = 0.6;
constexpr double negligibleMisfit = 0.02;

std::string percent(double fraction)
{
    return concat(std::lround(100 * fraction), '%');
}

/// All that is known about one map.
class Hearing
{
public:
    Hearing(const State &state, Evidence evidence, std::optional<HeldOutPairs> heldOut, Random &random)
        : m_state(state), m_evidence(evidence), m_heldOut(std::move(heldOut)), m_random(random)
    {
        const Index count = std::min<Index>(300, std::ssize(state.pairs));
        if (count > 0)
            m_shares = sharesBeforePartners(state, {state.pairs.begin(), state.pairs.begin() + count});
    }

    Verdict verdict() const
    {
        std::optional<Verdict> found = byRows();
        if (!found) {
            const ShapeFit fit = shapeFit(m_state, m_random);
            found = byGroups(fit);
            if (!found)
                return withoutFinding(fit);
        }
        if (m_state.modes.count() > 1)
            return amongRivals(found->grain);
        if (found->outcome == Outcome::Aligned && m_shares.size() > 0 && medianOf(m_shares) > 0.3
            && m_shares.minCoeff() > 0.02) {
            return {Outcome::Uncertain,
                    "The two sides fit each other under this map, but it contradicts the known pairs.",
                    "Check the pairs. If they are right, give more of them.", 0, found->grain};
        }
        return *found;
    }

private:
    std::string gainText() const
    {
        return concat("Under this map the two sides fit each other ", percent(m_evidence.gain - 1),
                      " better than by chance");
    }

    std::string morePairs() const
    {
        return m_state.pairs.empty() ? "Give 25 or more known pairs" : "Check the pairs, give more of them";
    }

    bool pairsFindRows() const
    {
        return m_heldOut && m_state.pairs.size() >= 20 && m_heldOut->amongTen >= convincingAmongTen
            && medianOf(m_heldOut->shares) < 0.03 && medianOf(m_shares) < 0.03;
    }

    /// The partners lie where the map says, as nearly as neighbours do, and still do not stand out there.
    bool pairsFindOnlyGroups() const
    {
        return m_heldOut && m_heldOut->significance() > 3 && m_heldOut->shares.mean() < 0.3
            && m_heldOut->closeness >= convincingCloseness && !pairsFindRows();
    }

    std::optional<Verdict> byRows() const
    {
        if (m_evidence.hasTwins())
            return Verdict{Outcome::Aligned,
                           "The map puts rows almost on top of single rows of the other side.",
                           {},
                           0,
                           Grain::Rows};
        if (m_evidence.isConvincing())
            return Verdict{
                Outcome::Aligned, gainText() + ", and its matches hold up on fresh rows.", {}, 0, Grain::Rows};
        if (pairsFindRows() && (!m_evidence.isNear() || m_evidence.kept >= 0.2)) {
            return Verdict{Outcome::Aligned,
                           concat("The pairs bear each other out: for ", percent(m_heldOut->amongTen),
                                  " of those set aside, the others put the partner among the ten nearest."),
                           "Expect more errors among rows that are unlike those with pairs.", 0, Grain::Rows};
        }
        // A search by MMD has been wherever self-learning leads, and has looked for twins.
        if (!m_state.modes.searched
            && ((m_evidence.isNear() && (!pairsFindOnlyGroups() || m_state.pairs.size() < fewestPairsToExplain))
                || (std::max(m_state.source.width(), m_state.target.width()) <= narrowWidth
                    && lockedOntoTwins(m_state)))) {
            return Verdict{Outcome::Uncertain,
                           "There is a good map near this one, but this one makes few of its matches.",
                           "Use the auto method, which refines the map, or give more pairs.", 0, Grain::Rows};
        }
        return std::nullopt;
    }

    std::optional<Verdict> byGroups(const ShapeFit &fit) const
    {
        const std::string limit =
            "Single rows do not correspond, so trust what a match is like, as in transfer, and not which row it is.";
        // In many dimensions, a map from too few pairs also finds only groups, but leaves most of the target bare.
        if (pairsFindOnlyGroups() && (!m_evidence.isRoomy() || fit.misfit() < 2.5)) {
            return Verdict{Outcome::Aligned,
                           concat("Groups of rows correspond: for a pair that was set aside, only ",
                                  percent(m_heldOut->shares.mean()),
                                  " of the other side lies nearer than the partner, where chance gives 50%."),
                           limit, 0, Grain::Groups};
        }
        const bool searched = m_state.modes.searched;
        const bool fitCounts = fit.hasShape() || (searched && m_state.source.width() <= 12);
        if (fit.misfit() > tolerableMisfit || !fitCounts)
            return std::nullopt;
        const bool pairsAgree = m_shares.size() > 0 && medianOf(m_shares) < 0.25;
        // So many pairs would stand out under any other map that fits the groups.
        const bool pairsDecide = pairsAgree && m_shares.size() >= 8 && !m_heldOut && fit.misfit() <= 0.1;
        if (pairsDecide || (searched && (pairsAgree || (fit.hasShape() && fit.misfit() <= negligibleMisfit)))) {
            return Verdict{Outcome::Aligned,
                           concat("Groups and regions of the two sides coincide, and no other map ",
                                  pairsAgree ? "fits both them and the known pairs." : "fits them as well."),
                           limit, 0, Grain::Groups};
        }
        if (searched) {
            return Verdict{Outcome::Uncertain,
                           "Groups of rows fit each other fairly well, but unrelated groups sometimes do so too.",
                           "Give a few known pairs, from different groups.", 0, Grain::Groups};
        }
        return Verdict{Outcome::Uncertain,
                       "Groups of rows fit each other under this map, but may do so under others too.",
                       "Use the auto method, which looks for those, or give more pairs.", 0, Grain::Groups};
    }

    Verdict amongRivals(Grain grain) const
    {
        const std::string reason = m_state.modes.continuum
            ? "A continuum of maps fits about equally well, as for a ring, which looks the same after any turn."
            : concat(m_state.modes.count(),
                     " clearly different maps fit about equally well, and the distributions cannot tell them apart.");
        return {Outcome::Uncertain, reason, "A known pair or two can choose.", 0, grain, m_state.modes.count()};
    }

    Verdict withoutFinding(const ShapeFit &fit) const
    {
        if (m_heldOut && m_heldOut->significance() > 4) {
            return {Outcome::Uncertain,
                    concat("The map is rough: for a pair that was set aside, ", percent(m_heldOut->shares.mean()),
                           " of the other side lies nearer than the partner, where chance gives 50%."),
                    "Give more pairs."};
        }
        if (m_evidence.isHopeful())
            return {Outcome::Uncertain, gainText() + ", which is little: it may be right only in part.",
                    morePairs() + ", or raise the effort of auto."};
        const bool pairsAreUnchecked = m_shares.size() > 0 && m_shares.size() < 20 && medianOf(m_shares) < 0.25;
        if (m_evidence.room < 0.15 && !m_state.modes.searched && (pairsAreUnchecked || fit.misfit() < 1)) {
            return {Outcome::Uncertain,
                    "Single rows do not match under this map, and too little is known to tell whether groups do.",
                    "Use the auto method, which compares the maps that fit, or give more pairs."};
        }
        return {
            Outcome::Failed,
            "Under this map the two sides fit each other hardly better than by chance, so its matches mean nothing.",
            morePairs() + ", or raise the effort of auto. Sets with different content may have no map at all."};
    }

    const State &m_state;
    Evidence m_evidence;
    std::optional<HeldOutPairs> m_heldOut;
    Random &m_random;
    Vector m_shares; ///< As in HeldOutPairs, but under the map itself, which has seen the pairs.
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
                  explained > 0 ? percent(explained) : "none", " of the target's variance",
                  explained > 0 || grain != Grain::Rows ? concat(": ", use, '.')
                                                        : ", so use it only to find partners.");
}

} // namespace

Verdict judge(const State &state, const Chain &forward, const RowPairs &fittedPairs, Random &random)
{
    const Evidence evidence = state.evidence ? *state.evidence : weigh(state, random);
    const bool explains = std::ssize(state.pairs) >= fewestPairsToExplain;
    const std::optional<HeldOutPairs> heldOut =
        explains || !evidence.isConvincing() ? holdOutPairs(state, forward, fittedPairs, random) : std::nullopt;

    Verdict verdict;
    if (std::min(state.source.trainingRows, state.target.trainingRows) >= fewestRowsToJudge) {
        verdict = Hearing(state, evidence, heldOut, random).verdict();
        verdict.evidence = evidence.gain;
    } else {
        verdict = {Outcome::Uncertain,
                   concat("With fewer than ", fewestRowsToJudge,
                          " different rows a side, a right map cannot be told from a lucky one."),
                   "Check it on pairs that the fit has not seen."};
        verdict.modes = state.modes.count();
    }
    if (explains && heldOut && std::isfinite(heldOut->explained)) {
        verdict.explained = heldOut->explained;
        verdict.reason += meaningOfExplained(heldOut->explained, verdict.grain);
    }
    return verdict;
}

} // namespace alignscope
