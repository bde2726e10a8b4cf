#include "core/retrieve/translations.h"

#include <numeric>

namespace alignscope {

namespace {

constexpr Index rivals = 10;

/// A softmax over a query's best answers by CSLS, and over the chance that none of them is right. Scores count in units
/// of the distance to those answers. tests/benchmarks/guidance.py draws how well these three numbers hold.
Eigen::ArrayXd confidences(const SpaceView &space, Index source, const Neighbours &byCsls, Index query)
{
    constexpr double temperature = 0.16;
    constexpr double scoreOfNone = 0.3;
    constexpr double ceiling = 0.97;
    const Index count = std::min(rivals, byCsls.rows.cols());
    double distance = 1e-6;
    for (Index rank = 0; rank < count; ++rank)
        distance += std::max(0.0F, 1 - space.sources.row(source).dot(space.targets.row(byCsls.rows(query, rank))))
            / static_cast<double>(count);
    const Eigen::ArrayXd scores = byCsls.scores.row(query).head(count).cast<double>().transpose() / distance;
    const Eigen::ArrayXd odds = ((scores - scoreOfNone) / temperature).min(500.0).exp();
    return ceiling * odds / (1 + odds.sum());
}

} // namespace

std::vector<std::vector<Translation>> translate(const SpaceView &space, const Indices &queries, Index count,
                                                Retrieval rule, double trust)
{
    const Neighbours byCsls = retrieve(space, queries, std::max(count, rivals), Retrieval::Csls);
    const Neighbours found = rule == Retrieval::Csls ? byCsls : retrieve(space, queries, count, rule);
    std::vector<std::vector<Translation>> lists(queries.size());
    for (Index i = 0; i < std::ssize(queries); ++i) {
        const Eigen::ArrayXd shares = confidences(space, queries[i], byCsls, i);
        for (Index rank = 0; rank < std::min(count, found.rows.cols()); ++rank) {
            const Index target = found.rows(i, rank);
            const auto isTarget = byCsls.rows.row(i).head(shares.size()).transpose().array() == found.rows(i, rank);
            lists[i].push_back({queries[i], target, found.scores(i, rank),
                                space.sources.row(queries[i]).dot(space.targets.row(target)),
                                trust * isTarget.select(shares, 0).sum()});
        }
    }
    return lists;
}

std::vector<Translation> induceDictionary(const SpaceView &space, Index words, Index count, Retrieval rule,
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
