#include "core/judge/held_out.h"

#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/retrieve/partner_ranks.h"
#include "core/retrieve/precision.h"
#include "core/retrieve/spaces.h"

#include <set>

namespace alignscope {
namespace {

/// More rows to rank a partner among tell the best ranks apart more finely, and make each candidate's trial slower.
constexpr Index rankedRows = 1000;
/// More held-out pairs than these, in one fold and in all, would hardly change a choice.
constexpr Index largestFold = 300;
constexpr Index enoughHeldOut = 500;

Vector sharesToward(Side side, const Candidate &candidate, const BySide<Matrix> &paired, Index among)
{
    return sharesNearer(paired[other(side)], paired[side],
                        candidate.directionsOf(side, evenlySpaced(candidate[side].trainingRows, among)));
}

BySide<Matrix> directionsOfPairs(const Candidate &candidate, const RowPairs &pairs)
{
    return {candidate.directionsOf(Side::Source, sourceRows(pairs)),
            candidate.directionsOf(Side::Target, targetRows(pairs))};
}

void appendTo(Eigen::ArrayXf &values, const Eigen::ArrayXf &more)
{
    values.conservativeResize(values.size() + more.size());
    values.tail(more.size()) = more;
}

} // namespace

void PairScores::append(const PairScores &fold)
{
    appendTo(shares, fold.shares);
    appendTo(errors, fold.errors);
    foldEnds.push_back(shares.size());
}

double PairScores::foscttmAtWorst() const
{
    // A few pairs may all be lucky, so one more at chance is counted.
    const auto count = static_cast<double>(shares.size() + 1);
    const double mean = (shares.sum() + 0.5) / count;
    const double variance = ((shares.cast<double>() - mean).square().sum() + std::pow(0.5 - mean, 2)) / count;
    return mean + 2 * std::sqrt(variance / count);
}

double PairScores::significance() const
{
    // By chance a share is uniform, with a variance of 1 / 12.
    return (0.5 - foscttm()) * std::sqrt(12 * static_cast<double>(shares.size()));
}

PairScores scorePairs(const Candidate &candidate, const RowPairs &pairs)
{
    const BySide<Matrix> paired = directionsOfPairs(candidate, pairs);
    BySide<Vector> shares;
    forBothSides([&](Side side) { shares[side] = sharesToward(side, candidate, paired, rankedRows); });
    PairScores scores{(shares.source + shares.target) / 2, {}, {std::ssize(pairs)}};
    if (candidate.map.fitted == Fitted::InPlace) {
        const BySide<Matrix> rows = candidate.rowsOf(pairs);
        scores.errors = (transformed(rows.source, candidate.map.forward) - rows.target).rowwise().squaredNorm();
    }
    return scores;
}

Vector sharesBeforePartners(const Candidate &candidate, const RowPairs &pairs)
{
    return sharesToward(Side::Target, candidate, directionsOfPairs(candidate, pairs), probeRows);
}

Vector sharesOfKnownPairs(const Candidate &candidate, const RowPairs &pairs)
{
    return sharesBeforePartners(candidate, {pairs.end() - std::min(largestFold, std::ssize(pairs)), pairs.end()});
}

double validationScore(const Candidate &candidate)
{
    return meanReciprocalRank(candidate.directionsOf(Side::Source, sourceRows(candidate.validation)),
                              directions(*candidate.target.working, candidate.map.target), candidate.validation);
}

std::vector<RowPairs> foldsToJudge(const Candidate &start, Index count, Random &random)
{
    RowPairs pairs = std::ssize(start.pairs) >= fewestPairsToExplain ? start.pairs : start.allPairs();
    for (RowPair &pair : pairs)
        pair = {pair.source - start.source.firstPreparedRow, pair.target - start.target.firstPreparedRow};
    const Index sources = std::ssize(testQueries({pairs, 0, 0, {}}));
    if (sources < fewestPairsToJudge)
        return {};
    const Index size = std::min(blockCount(sources, count), largestFold);
    return foldsOf(pairs, std::min(count, blockCount(enoughHeldOut, size)), size, random);
}

std::vector<RowPairs> foldsOf(const RowPairs &pairs, Index count, Index size, Random &random)
{
    const Indices sources = testQueries({pairs, 0, 0, {}});
    const Indices order = random.sample(std::ssize(sources), count * size);
    std::unordered_map<Index, Index> foldOfSource;
    for (Index place = 0; place < std::ssize(order); ++place)
        foldOfSource[sources[order[place]]] = place % count;
    std::vector<RowPairs> folds(std::min(count, std::ssize(order)));
    for (const RowPair &pair : pairs) {
        if (const auto found = foldOfSource.find(pair.source); found != foldOfSource.end())
            folds[found->second].push_back(pair);
    }
    return folds;
}

RowPairs apartFrom(RowPairs pairs, const RowPairs &others)
{
    BySide<std::set<Index>> taken;
    for (const RowPair &pair : others) {
        taken.source.insert(pair.source);
        taken.target.insert(pair.target);
    }
    std::erase_if(pairs, [&](const RowPair &pair) {
        return taken.source.contains(pair.source) || taken.target.contains(pair.target);
    });
    return pairs;
}

RowPairs withoutRowsOf(const RowPairs &pairs, const RowPairs &fold)
{
    if (RowPairs apart = apartFrom(pairs, fold); !apart.empty())
        return apart;
    RowPairs ofSources = fold;
    for (RowPair &pair : ofSources)
        pair.target = -1;
    return apartFrom(pairs, ofSources);
}

} // namespace alignscope
