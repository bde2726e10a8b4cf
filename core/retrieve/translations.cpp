#include "core/retrieve/translations.h"

#include <numeric>

namespace alignscope {

std::vector<std::vector<Translation>> translate(const SearchSpace &space, const Indices &queries, Index count,
                                                Retrieval rule)
{
    const Neighbours found = retrieve(space, queries, count, rule);
    std::vector<std::vector<Translation>> lists(queries.size());
    for (Index i = 0; i < std::ssize(queries); ++i) {
        for (Index rank = 0; rank < found.rows.cols(); ++rank) {
            const Index target = found.rows(i, rank);
            lists[i].push_back({queries[i], target, found.scores(i, rank),
                                space.sources.row(queries[i]).dot(space.targets.row(target))});
        }
    }
    return lists;
}

std::vector<Translation> induceDictionary(const SearchSpace &space, Index words, Index count, Retrieval rule)
{
    Indices queries(std::min(words, space.sources.rows()));
    std::iota(queries.begin(), queries.end(), 0);
    std::vector<Translation> entries;
    for (const std::vector<Translation> &list : translate(space, queries, count, rule))
        entries.insert(entries.end(), list.begin(), list.end());
    return entries;
}

} // namespace alignscope
