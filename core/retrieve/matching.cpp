#include "core/retrieve/matching.h"

#include "core/compute/top_k_approximate.h"
#include "core/retrieve/retrieval.h"

#include <algorithm>

namespace alignscope {

Matching::Matching(const MatrixView &sources, const MatrixView &targets, const RowPairs &rejected,
                   BySide<Indices> numbers)
    : m_ofSource(sources.rows()), m_ofTarget(targets.rows()), m_numbers(std::move(numbers))
{
    static_assert(cslsNeighbours == approximateNeighbourCount);
    const TwoWayNeighbours nearest = approximateNeighbours(sources, targets);
    const Vector sourceCrowding = nearest.forward.meanScores(cslsNeighbours);
    const Vector targetCrowding = nearest.backward.meanScores(cslsNeighbours);
    const auto consider = [&](Index source, Index target, float cosine) {
        const bool wrong =
            !rejected.empty() && std::binary_search(rejected.begin(), rejected.end(), pair(source, target));
        const float score = wrong ? -4 : 2 * cosine - sourceCrowding[source] - targetCrowding[target];
        if (score > m_ofSource[source].score)
            m_ofSource[source] = {target, score, wrong};
        if (score > m_ofTarget[target].score)
            m_ofTarget[target] = {source, score, wrong};
    };
    for (Index source = 0; source < sources.rows(); ++source) {
        for (Index i = 0; i < nearest.forward.rows.cols(); ++i)
            consider(source, nearest.forward.rows(source, i), nearest.forward.scores(source, i));
    }
    for (Index target = 0; target < targets.rows(); ++target) {
        for (Index i = 0; i < nearest.backward.rows.cols(); ++i)
            consider(nearest.backward.rows(target, i), target, nearest.backward.scores(target, i));
    }
}

RowPair Matching::pair(Index source, Index target) const
{
    return m_numbers.source.empty() ? RowPair{source, target}
                                    : RowPair{m_numbers.source[source], m_numbers.target[target]};
}

RowPairs Matching::mutual() const
{
    RowPairs pairs;
    for (Index source = 0; source < std::ssize(m_ofSource); ++source) {
        if (m_ofTarget[m_ofSource[source].row].row == source && !m_ofSource[source].rejected)
            pairs.push_back(pair(source, m_ofSource[source].row));
    }
    return pairs;
}

RowPairs Matching::both() const
{
    RowPairs pairs;
    for (Index source = 0; source < std::ssize(m_ofSource); ++source) {
        if (!m_ofSource[source].rejected)
            pairs.push_back(pair(source, m_ofSource[source].row));
    }
    for (Index target = 0; target < std::ssize(m_ofTarget); ++target) {
        if (!m_ofTarget[target].rejected)
            pairs.push_back(pair(m_ofTarget[target].row, target));
    }
    return pairs;
}

double Matching::shareAlsoIn(const Matching &other) const
{
    const RowPairs pairs = mutual();
    const auto shared = std::count_if(pairs.begin(), pairs.end(), [&](const RowPair &one) {
        return other.m_ofSource[one.source].row == one.target || other.m_ofTarget[one.target].row == one.source;
    });
    return static_cast<double>(shared) / static_cast<double>(std::max<size_t>(pairs.size(), 1));
}

double Matching::agreement() const
{
    double sum = 0;
    for (const auto *choices : {&m_ofSource, &m_ofTarget}) {
        for (const Choice &choice : *choices)
            sum += choice.score / static_cast<double>(2 * choices->size());
    }
    return sum;
}

} // namespace alignscope
