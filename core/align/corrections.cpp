#include "core/align/corrections.h"

#include <algorithm>
#include <set>

namespace alignscope {

void Corrections::forget(std::vector<LabelPair> pairs)
{
    std::sort(pairs.begin(), pairs.end());
    for (std::vector<LabelPair> *list : {&accepted, &rejected})
        std::erase_if(*list,
                      [&](const LabelPair &pair) { return std::binary_search(pairs.begin(), pairs.end(), pair); });
}

RowPairs rowsOf(const std::vector<LabelPair> &pairs, const Problem &problem)
{
    RowPairs rows;
    for (const LabelPair &pair : pairs) {
        const auto source = problem.source->findExact(pair.source);
        const auto target = problem.target->findExact(pair.target);
        if (source && target)
            rows.push_back({*source, *target});
    }
    return rows;
}

Problem corrected(Problem problem, const Corrections &corrections)
{
    problem.rejected = rowsOf(corrections.rejected, problem);
    problem.pairs = merged(problem.pairs, rowsOf(corrections.accepted, problem));
    const std::set<RowPair> wrong(problem.rejected.begin(), problem.rejected.end());
    std::erase_if(problem.pairs, [&](const RowPair &pair) { return wrong.contains(pair); });
    return problem;
}

Lexicon withoutAccepted(Lexicon test, const Corrections &corrections, const Problem &problem)
{
    const Indices rows = sourceRows(rowsOf(corrections.accepted, problem));
    const std::set<Index> given(rows.begin(), rows.end());
    std::erase_if(test.pairs, [&](const RowPair &pair) { return given.contains(pair.source); });
    return test;
}

} // namespace alignscope
