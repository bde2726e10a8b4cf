#include "core/workflow/corrected_dictionary.h"

#include "core/io/lists/dictionary_file.h"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <set>

namespace alignscope {

std::vector<DictionaryEntry> correctedDictionary(const SpaceView &space,
                                                 const std::vector<std::vector<Translation>> &lists,
                                                 const Problem &problem, const Corrections &corrections)
{
    using Standing = DictionaryEntry::Standing;
    std::map<RowPair, Standing> standings;
    for (const RowPair &pair : problem.pairs)
        standings[pair] = Standing::Given;
    for (const RowPair &pair : rowsOf(corrections.accepted, problem))
        standings[pair] = Standing::Accepted;
    for (const RowPair &pair : rowsOf(corrections.rejected, problem))
        standings[pair] = Standing::Rejected;

    std::set<Index> settled;
    for (const auto &[pair, standing] : standings) {
        if (standing != Standing::Rejected)
            settled.insert(pair.source);
    }
    for (const std::vector<Translation> &list : lists) {
        const auto best = std::find_if(list.begin(), list.end(), [&](const Translation &one) {
            return !standings.contains({one.source, one.target});
        });
        if (best != list.end() && !settled.contains(best->source))
            standings[{best->source, best->target}] = Standing::Induced;
    }

    std::vector<DictionaryEntry> entries;
    for (const auto &[pair, standing] : standings) {
        Translation translation{pair.source, pair.target, std::numeric_limits<double>::quiet_NaN(),
                                space.sources.row(pair.source).dot(space.targets.row(pair.target))};
        for (size_t i = 0; pair.source < std::ssize(lists) && i < lists[pair.source].size(); ++i)
            translation = lists[pair.source][i].target == pair.target ? lists[pair.source][i] : translation;
        entries.push_back({translation, standing});
    }
    return entries;
}

void writeCorrectedDictionary(const Path &path, const std::vector<DictionaryEntry> &entries, const Problem &problem)
{
    std::vector<Translation> kept;
    std::vector<bool> accepted;
    for (const auto &[translation, standing] : entries) {
        if (standing == DictionaryEntry::Standing::Rejected)
            continue;
        kept.push_back(translation);
        accepted.push_back(standing == DictionaryEntry::Standing::Accepted);
    }
    writeDictionary(path, kept, *problem.source, *problem.target, accepted);
}

std::vector<std::vector<Translation>> candidateLists(const SpaceView &space, double trust)
{
    Indices queries(space.sources.rows());
    std::iota(queries.begin(), queries.end(), 0);
    return translate(space, queries, 10, Retrieval::Csls, trust);
}

} // namespace alignscope
