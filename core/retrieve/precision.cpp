#include "core/retrieve/precision.h"

#include <algorithm>
#include <map>
#include <set>

namespace alignscope {
namespace {

/// `ranks` holds each query's first right answer, from 0.
Precision precisionOf(Indices::const_iterator first, Indices::const_iterator last)
{
    const auto within = [&](Index k) {
        return static_cast<double>(std::count_if(first, last, [k](Index rank) { return rank < k; }))
            / static_cast<double>(std::max<Index>(last - first, 1));
    };
    return {last - first, within(1), within(5), within(deepestRank)};
}

} // namespace

Evaluation evaluate(const SpaceView &space, const Lexicon &test, Retrieval rule)
{
    return evaluate(retrieve(space, testQueries(test), deepestRank, rule), test, space.sources.rows());
}

Evaluation evaluate(const Neighbours &found, const Lexicon &test, Index sourceRows)
{
    const Indices queries = testQueries(test);
    const std::set<RowPair> right(test.pairs.begin(), test.pairs.end());
    Indices ranks(queries.size(), std::numeric_limits<Index>::max());
    for (Index i = 0; i < std::ssize(queries); ++i) {
        for (Index rank = found.rows.cols() - 1; rank >= 0; --rank) {
            if (right.contains({queries[i], found.rows(i, rank)}))
                ranks[i] = rank;
        }
    }

    Evaluation result;
    result.overall = precisionOf(ranks.begin(), ranks.end());
    result.coverage = static_cast<double>(queries.size())
        / static_cast<double>(std::max<Index>(std::ssize(queries) + test.unmatchedSources, 1));
    const Indices edges = frequencyEdges(sourceRows);
    const auto rankAt = [&](Index row) {
        return ranks.cbegin() + (std::lower_bound(queries.begin(), queries.end(), row) - queries.begin());
    };
    for (size_t i = 0; i + 1 < edges.size(); ++i)
        result.bins.push_back({edges[i], edges[i + 1], precisionOf(rankAt(edges[i]), rankAt(edges[i + 1]))});
    result.queries = queries;
    result.ranks = std::move(ranks);
    return result;
}

std::vector<Precision> precisionByGroup(const Evaluation &evaluation, const Grouping &groups)
{
    std::vector<Indices> ranks(groups.names.size());
    for (size_t i = 0; i < evaluation.queries.size(); ++i)
        ranks[groups.groupOfRow[evaluation.queries[i]]].push_back(evaluation.ranks[i]);
    std::vector<Precision> precisions;
    precisions.reserve(ranks.size());
    for (const Indices &ofGroup : ranks)
        precisions.push_back(precisionOf(ofGroup.begin(), ofGroup.end()));
    return precisions;
}

Indices testQueries(const Lexicon &test)
{
    const Indices rows = sourceRows(test.pairs);
    const std::set<Index> distinct(rows.begin(), rows.end());
    return {distinct.begin(), distinct.end()};
}

Indices frequencyEdges(Index rows)
{
    Indices edges;
    if (rows > 20000) {
        for (const Index edge : {0, 5000, 20000, 50000, 100000, 200000}) {
            if (edge < rows)
                edges.push_back(edge);
        }
    } else {
        const Index bins = std::min<Index>(5, rows);
        for (Index bin = 0; bin < bins; ++bin)
            edges.push_back(bin * rows / bins);
    }
    edges.push_back(rows);
    return edges;
}

double meanReciprocalRank(const MatrixView &queries, const MatrixView &targets, const RowPairs &pairs)
{
    const auto nearest = topK(queries, targets, 100).rows;
    std::map<Index, double> ofWord;
    double cosines = 0;
    for (Index i = 0; i < std::ssize(pairs); ++i) {
        const auto rank =
            std::find(nearest.row(i).begin(), nearest.row(i).end(), pairs[i].target) - nearest.row(i).begin();
        double &best = ofWord[pairs[i].source];
        best = std::max(best, rank < nearest.cols() ? 1 / static_cast<double>(rank + 1) : 0);
        cosines += queries.row(i).dot(targets.row(pairs[i].target));
    }
    double score = 1e-3 * cosines / static_cast<double>(pairs.size());
    for (const auto &word : ofWord)
        score += word.second / static_cast<double>(ofWord.size());
    return score;
}

RowPairs setAside(RowPairs &pairs, double share, Random &random)
{
    const Indices words = testQueries({pairs, 0, 0, {}});
    const Index count =
        std::min(std::ssize(words) - 1, std::max<Index>(1, std::llround(share * static_cast<double>(words.size()))));
    std::set<Index> chosen;
    for (const Index place : random.sample(std::ssize(words), std::max<Index>(count, 0)))
        chosen.insert(words[place]);
    const auto aside = std::stable_partition(pairs.begin(), pairs.end(),
                                             [&](const RowPair &pair) { return !chosen.contains(pair.source); });
    RowPairs taken(aside, pairs.end());
    pairs.erase(aside, pairs.end());
    return taken;
}

} // namespace alignscope
