#include "core/workflow/scoring.h"

#include "core/align/fit.h"
#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/compute/rows.h"
#include "core/retrieve/spaces.h"

#include <algorithm>

namespace alignscope {
namespace {

Lexicon sampled(Lexicon test, Index mostQueries)
{
    const Indices all = testQueries(test);
    Indices kept = evenlySpaced(std::ssize(all), mostQueries);
    for (Index &query : kept)
        query = all[query];
    std::erase_if(test.pairs,
                  [&](const RowPair &pair) { return !std::binary_search(kept.begin(), kept.end(), pair.source); });
    return test;
}

} // namespace

void Scores::addTo(RunLog &log, Moment moment) const
{
    if (precision) {
        log.addScore("P@1", moment, precision->overall.at1);
        log.addScore("P@5", moment, precision->overall.at5);
        log.addScore("P@10", moment, precision->overall.at10);
    }
    if (error && std::isfinite(*error))
        log.addScore("Squared error", moment, *error);
}

Scores Scorer::score(const Mapping &mapping, Index mostQueries)
{
    Scores scores;
    if (m_data->heldOut)
        scores.error = m_data->heldOut->error(mapping);
    if (m_data->test.pairs.empty())
        return scores;

    const Problem &problem = m_data->problem;
    if (m_targetChain != mapping.target) {
        m_targets = directions(problem.target->vectors(), mapping.target);
        m_targetChain = mapping.target;
    }
    const Lexicon test = sampled(m_data->test, mostQueries);
    const Matrix queries = directions(gather(problem.source->vectors(), testQueries(test)), mapping.source);
    const Neighbours found = topK(queries, m_targets, deepestRank);
    scores.precision = evaluate(found, test, problem.source->rows());
    for (const Index query : testQueries(test))
        scores.answers.push_back({query, found.rows(std::ssize(scores.answers), 0)});
    return scores;
}

Scores baselineScores(const DatasetPtr &data)
{
    if (data->problem.pairs.empty() || (data->test.pairs.empty() && !data->heldOut))
        return {};
    const Recipe recipe = planRecipe("least-squares", data->problem.size());
    Observer nobody;
    return Scorer(data).score(
        runStages(data->problem, data->heldOut ? withTargetUntouched(recipe) : recipe, 0, nobody));
}

} // namespace alignscope
