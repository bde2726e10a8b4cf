#include "core/retrieve/translations.h"

#include <numeric>

namespace alignscope {

namespace {

constexpr Index rivals = 10;

/// A softmax over the query's best answers by CSLS, and over the chance that none of them is right.
/// tests/benchmarks/confidence.py draws how well these three numbers hold.
double confidenceIn(Index target, const Neighbours &byCsls, Index query)
{
    constexpr double temperature = 0.05;
    constexpr double scoreOfNone = 0.075;
    constexpr double ceiling = 0.97;
    double own = 0;
    double all = 1;
    for (Index rank = 0; rank < std::min(rivals, byCsls.rows.cols()); ++rank) {
        const double odds = std::exp((byCsls.scores(query, rank) - scoreOfNone) / temperature);
        own += byCsls.rows(query, rank) == target ? odds : 0;
        all += odds;
    }
    return ceiling * own / all;
}

} // namespace

std::vector<std::vector<Translation>> translate(const SearchSpace &space, const Indices &queries, Index count,
                                                Retrieval rule, double trust)
{
    const Neighbours byCsls = retrieve(space, queries, std::max(count, rivals), Retrieval::Csls);
    const Neighbours found = rule == Retrieval::Csls ? byCsls : retrieve(space, queries, count, rule);
    std::vector<std::vector<Translation>> lists(queries.size());
    for (Index i = 0; i < std::ssize(queries); ++i) {
        for (Index rank = 0; rank < std::min(count, found.rows.cols()); ++rank) {
            const Index target = found.rows(i, rank);
            lists[i].push_back({queries[i], target, found.scores(i, rank),
                                space.sources.row(queries[i]).dot(space.targets.row(target)),
                                trust * confidenceIn(target, byCsls, i)});
        }
    }
    return lists;
}

std::vector<Translation> induceDictionary(const SearchSpace &space, Index words, Index count, Retrieval rule,
                                          double trust)
{
    Indices queries(std::min(words, space.sources.rows()));
    std::iota(queries.begin(), queries.end(), 0);
    std::vector<Translation> entries;
    for (const std::vector<Translation> &list : translate(space, queries, count, rule, trust))
        entries.insert(entries.end(), list.begin(), list.end());
    return entries;
}

} // namespace alignscope
