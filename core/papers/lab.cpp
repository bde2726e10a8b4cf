#include "core/papers/lab.h"

#include "core/align/fit.h"
#include "core/align/methods.h"
#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/retrieve/spaces.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace alignscope {

Lab::Lab(Settings settings, Watcher watcher)
    : m_settings(std::move(settings)), m_watcher(std::move(watcher)), m_scope(WorkScope::current())
{
}

const Dataset &Lab::words()
{
    if (m_words)
        return *m_words;
    if (m_settings.files.pairs.empty() || m_settings.files.test.empty())
        throw OptionError("on your own vectors, this experiment needs known pairs and test pairs");
    Dataset &data = m_words.emplace(loadDataset(m_settings.files));
    m_watcher.warn(data.warnings);
    if (m_settings.isSample) {
        const Indices queries = testQueries(data.test);
        RowPairs test;
        std::set<Index> paired;
        for (const RowPair &pair : data.test.pairs) {
            if ((std::lower_bound(queries.begin(), queries.end(), pair.source) - queries.begin()) % 4 == 0)
                test.push_back(pair);
            else if (paired.insert(pair.source).second)
                data.problem.pairs.push_back(pair);
        }
        std::sort(data.problem.pairs.begin(), data.problem.pairs.end());
        data.problem.pairs.resize(std::min<size_t>(data.problem.pairs.size(), 750));
        data.test.pairs = test;
    }
    return data;
}

void Lab::show()
{
    m_watcher.show(charts);
    m_scope.report(static_cast<double>(++m_shown) / static_cast<double>(m_expected));
}

Mapping Lab::train(const Problem &problem, const Recipe &recipe) const
{
    Observer nobody;
    return runStages(problem, recipe, m_settings.seed, nobody);
}

Mapping Lab::train(const std::string &method, Index pairs, const OptionValues &options)
{
    const Problem problem = problemFor({method, {{"first-pairs", pairs}}}, words().problem);
    return train(problem, planRecipe(method, problem.size(), options));
}

Evaluation Lab::score(const Mapping &mapping, Retrieval rule)
{
    return evaluate(searchSpace(mapping, *words().problem.source, *words().problem.target), words().test, rule);
}

std::string binName(Index from, Index to)
{
    const auto brief = [](Index rows) {
        return rows < 1000 ? concat(rows) : concat(std::round(static_cast<double>(rows) / 100) / 10, 'k');
    };
    return brief(from) + "–" + brief(to);
}

} // namespace alignscope
