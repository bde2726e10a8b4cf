#include "core/judge/choice.h"

#include "core/compute/rows.h"

#include <algorithm>
#include <functional>

namespace alignscope {
namespace {

using Places = std::vector<size_t>;
using Losses = std::function<Eigen::ArrayXf(size_t place)>;

/// A simpler candidate yields to one that is better by this many standard errors. With fewer, the luck of a few pairs
/// picks among the settings; with more, a real gain goes unused.
constexpr double marginOnPairs = 1;
/// And to one that is better by this share, since a few pairs can prove next to nothing.
constexpr float largeGain = 0.05F;
/// Rows are judged by densities that they share, so their errors are larger than they look.
constexpr double marginOnRows = 2;
constexpr float negligibleImbalance = 0.005F;
/// Pairs speak for a map from this many standard errors below chance: one in 4,000, of a few dozen candidates.
constexpr double significantOnPairs = 3.5;
/// No other map could gain anything worth having.
constexpr double negligibleFoscttm = 0.004;
/// No more than one row in a thousand lies nearer than the partner.
constexpr float partnerIsFirst = 0.001F;
/// Sides with so little imbalance could be two samples of one distribution, and so could those with so little misfit.
constexpr double fullyMixed = 0.08;
constexpr double closeFit = 0.05;
/// 1 − cosine from a typical row to its nearest neighbour.
constexpr double sparseGap = 0.1;

/// What speaks for a map without any pairs.
enum class Support { None, Faint, Groups, Rows };

Support supportOf(const Assessment &one)
{
    if (one.evidence && one.evidence->matchesRows())
        return Support::Rows;
    const bool faint = one.evidence && one.evidence->gainExceedsChance();
    if (one.shape && one.shape->misfit() <= tolerableMisfit && (faint || one.modesSearched))
        return Support::Groups;
    return faint ? Support::Faint : Support::None;
}

Places placesWhere(const Assessments &all, const std::function<bool(const Assessment &)> &holds)
{
    Places places;
    for (size_t place = 0; place < all.size(); ++place) {
        if (holds(all[place]))
            places.push_back(place);
    }
    return places;
}

/// By how many standard errors `a` is worse than `b`, on the folds that both were scored on.
double howMuchWorse(const Eigen::ArrayXf &a, const Eigen::ArrayXf &b, float negligible = 0)
{
    const Index common = std::min(a.size(), b.size());
    return standardErrorsAboveZero(a.head(common) - b.head(common) - negligible);
}

/// A loss that is `negligible` never counts, and one of `mostToForgo` beyond largeGain always does.
size_t firstAsGoodAsBest(const Places &places, const Losses &lossesOf, double margin, float negligible = 0,
                         float mostToForgo = std::numeric_limits<float>::infinity())
{
    size_t best = places.front();
    for (const size_t place : places)
        best = howMuchWorse(lossesOf(best), lossesOf(place)) > 0 ? place : best;
    return *std::ranges::find_if(places, [&](size_t place) {
        const Eigen::ArrayXf own = lossesOf(place);
        const Eigen::ArrayXf least = lossesOf(best);
        const Index common = std::min(own.size(), least.size());
        const bool isWorse = howMuchWorse(own, least, negligible) > margin
            || (1 - largeGain) * own.head(common).mean() - least.head(common).mean() > mostToForgo;
        return !isWorse;
    });
}

/// The root weighs rows and groups alike: it tells rank 1 from 10 as it tells 100 from 170.
Eigen::ArrayXf rankLosses(const Assessment &one)
{
    return one.pairs->shares.sqrt();
}

size_t firstAsGoodByRank(const Places &places, const Losses &lossesOf)
{
    return firstAsGoodAsBest(places, lossesOf, marginOnPairs, 0.002F, 0.01F);
}

std::optional<size_t> bestInPlace(const Assessments &all)
{
    const Places places = placesWhere(all, &Assessment::inPlace);
    if (places.empty())
        return std::nullopt;
    if (all[places.front()].pairs)
        return firstAsGoodAsBest(places, [&](size_t place) { return all[place].pairs->errors; }, marginOnPairs);
    return firstAsGoodAsBest(
        places, [&](size_t place) { return all[place].overlap->ofBothSides(); }, marginOnRows, negligibleImbalance);
}

bool pairsSpeakFor(const Assessment &one)
{
    return one.pairs && one.pairs->heldOut && one.pairs->significance() > significantOnPairs;
}

/// Among the maps between different features.
std::optional<size_t> bestAcross(const Assessments &all)
{
    const Places across = placesWhere(all, [](const Assessment &one) { return !one.inPlace; });
    if (across.empty())
        return std::nullopt;
    const auto support = [&](size_t place) { return supportOf(all[place]); };
    const size_t supported = std::ranges::max(across, {}, support);
    const Support strongest = support(supported);
    const bool anySpokenFor = std::ranges::any_of(across, [&](size_t place) { return pairsSpeakFor(all[place]); });
    // A search that saw the pairs is flattered by them, and one fold of them is little to go by. So a search competes
    // on pairs only if the distributions speak for it, or if those that were held out leave no doubt.
    Places scored = placesWhere(all, [](const Assessment &one) {
        return !one.inPlace && one.pairs
            && (!one.searched || one.pairs->foldEnds.size() > 1 || supportOf(one) >= Support::Groups
                || (one.pairs->heldOut && one.pairs->foscttm() <= negligibleFoscttm));
    });
    if (scored.empty() || (strongest > Support::None && !anySpokenFor))
        return strongest > Support::None ? supported : across.back();
    // A search that the distributions speak for counts as the simplest, and any other as the least simple.
    std::ranges::stable_sort(scored, std::greater(), [&](size_t place) {
        return std::pair(support(place) >= Support::Groups ? support(place) : Support::None, !all[place].searched);
    });
    return firstAsGoodByRank(scored, [&](size_t place) { return rankLosses(all[place]); });
}

/// Of a map in place. Columns can be related without being the same, as between two models of one parent.
bool mayGainFromRotation(const Assessment &one)
{
    if (one.evidence && one.evidence->leadsToRowMatches())
        return one.columnsDiffer || !one.evidence->matchesRows();
    // Rows that lie far apart mix fairly well under any rotation, so more is asked of them.
    const bool isSparse = one.evidence && one.evidence->nearestNeighbourGap > sparseGap;
    return std::max(one.overlap->imbalances.source.mean(), one.overlap->imbalances.target.mean())
        > (isSparse ? fullyMixed / 2 : fullyMixed);
}

CandidateScore scoreOf(const Assessment &one)
{
    using Measure = CandidateScore::Measure;
    if (one.inPlace && one.pairs)
        return {one.name, Measure::Error, std::sqrt(one.pairs->errors.mean())};
    if (one.inPlace)
        return {one.name, Measure::Imbalance, std::max(one.overlap->imbalance(), 0.0)};
    if (one.pairs)
        return {one.name, Measure::Foscttm, one.pairs->foscttm()};
    if (one.modesSearched && one.shape)
        return {one.name, Measure::Misfit, one.shape->misfit()};
    return {one.name, Measure::Gain, one.evidence ? one.evidence->gain : 1};
}

} // namespace

size_t winnerOf(const Assessments &all)
{
    const std::optional<size_t> inPlace = bestInPlace(all);
    const std::optional<size_t> across = bestAcross(all);
    if (!inPlace || !across)
        return inPlace ? *inPlace : *across;
    // Rotating throws away what is known of the features. So it takes single rows that match only then to prefer it,
    // unless the features were in such doubt that the maps in place come last.
    const Support support = supportOf(all[*across]);
    if (all.front().inPlace)
        return support == Support::Rows && (supportOf(all[*inPlace]) != Support::Rows || all[*inPlace].columnsDiffer)
            ? *across
            : *inPlace;
    if (support == Support::Rows || pairsSpeakFor(all[*across]))
        return *across;
    const std::optional<Overlap> &overlap = all[*inPlace].overlap;
    const std::optional<ShapeFit> &turned = all[*across].shape;
    const bool fitsBetter = overlap && overlap->imbalance() <= fullyMixed && turned && turned->misfit() > closeFit;
    return support == Support::None || fitsBetter ? *inPlace : *across;
}

bool isWorthTrying(const Assessments &all, const Assessment &next)
{
    if (all.empty())
        return true;
    const Assessment &leader = all[winnerOf(all)];
    if (leader.inPlace)
        return next.inPlace || mayGainFromRotation(leader);
    if (next.inPlace)
        return supportOf(leader) != Support::Rows && !pairsSpeakFor(leader);
    if (supportOf(leader) != Support::Rows && !(leader.predictsTarget && leader.pairs && leader.pairs->heldOut))
        return true;
    // The mean is no guide here, since a list of pairs has wrong ones.
    return !next.searched && leader.pairs && medianOf(leader.pairs->shares) > partnerIsFirst;
}

Assessment withoutWinnersLuck(const Assessments &all, size_t winner)
{
    Assessment result = all[winner];
    result.searched = all.size() > 1 && std::ranges::any_of(all, &Assessment::searched);
    if (result.inPlace || !result.pairs || result.pairs->foldEnds.size() < 2)
        return result;
    const Places peers = placesWhere(all, [&](const Assessment &one) {
        return !one.inPlace && one.pairs && one.pairs->foldEnds == result.pairs->foldEnds;
    });
    Index begin = 0;
    for (const Index end : result.pairs->foldEnds) {
        const auto ofOtherFolds = [&](size_t place) {
            const Eigen::ArrayXf losses = rankLosses(all[place]);
            Eigen::ArrayXf others(losses.size() - (end - begin));
            others << losses.head(begin), losses.tail(losses.size() - end);
            return others;
        };
        result.pairs->shares.segment(begin, end - begin) =
            all[firstAsGoodByRank(peers, ofOtherFolds)].pairs->shares.segment(begin, end - begin);
        begin = end;
    }
    return result;
}

std::vector<CandidateScore> scoresOf(const Assessments &all, size_t winner)
{
    std::vector<CandidateScore> scores;
    for (size_t place = 0; place < all.size(); ++place) {
        CandidateScore score = scoreOf(all[place]);
        score.chosen = place == winner;
        const auto known = std::ranges::find(scores, score.name, &CandidateScore::name);
        if (known == scores.end())
            scores.push_back(std::move(score));
        else if (score.chosen || (!known->chosen && score.score < known->score))
            *known = std::move(score);
    }
    return scores;
}

} // namespace alignscope
