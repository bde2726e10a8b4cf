#include "core/align/run.h"

#include "core/align/stages/stage.h"
#include "core/compute/scheduler.h"

#include <numeric>

namespace alignscope {

Run::Run(State start, std::uint64_t seed, Observer &observer)
    : state(std::move(start)), random(seed), m_observer(observer)
{
}

void Run::execute(const Stages &stages, double from, double to)
{
    const Span outer = m_span;
    const Span whole{outer.at(from), outer.at(to)};
    Shape shape = shapeOf(state);
    const std::vector<double> costs = stageCosts(stages, shape);
    const double total = std::accumulate(costs.begin(), costs.end(), 0.0);

    double done = 0;
    m_bests.emplace_back();
    for (size_t i = 0; i < stages.size(); ++i) {
        const StageType &type = stageType(stages[i].type);
        m_bests.back().reset();
        if (m_bests.size() == 1) {
            m_report.stage = type.description.title;
            m_report.stageIndex = static_cast<Index>(i);
            m_stageStart = state;
        }
        m_span = {whole.at(done / total), whole.at((done + costs[i]) / total)};
        done += costs[i];
        type.run(stages[i], *this);
        step(1);
    }
    m_bests.pop_back();
    m_span = outer;
}

void Run::step(double fraction, std::vector<Scalar> losses, std::vector<Scalar> scores)
{
    ++m_report.step;
    m_report.progress = m_span.at(fraction);
    m_report.losses = std::move(losses);
    m_report.scores = std::move(scores);
    if (m_observer.wantsSnapshot())
        m_observer.snapshotTaken(m_report.step, std::make_shared<const Mapping>(state.mapping()));
    m_observer.stepped(m_report);
    WorkScope::current().checkpoint();
}

std::vector<Scalar> Run::scoresToShow() const
{
    if (!m_observer.wantsScores())
        return {};
    return {{"Agreement", state.matching(probeRows).agreement()}};
}

State Run::bestSoFar() const
{
    constexpr Index rows = 1000;
    std::optional<State> best;
    double bestAgreement = 0;
    std::vector<std::optional<State>> candidates{state, m_stageStart};
    candidates.insert(candidates.end(), m_bests.begin(), m_bests.end());
    for (std::optional<State> &candidate : candidates) {
        if (!candidate)
            continue;
        // Agreement depends on the width, so all are judged at the full one.
        const Mapping mapping = candidate->mapping();
        const auto beyond = [](const Chain &chain, const WorkingSide &side) {
            return Chain(chain.begin() + std::ssize(side.normalisation), chain.end());
        };
        candidate->setMap(beyond(mapping.source, candidate->source), beyond(mapping.target, candidate->target));
        candidate->source.expand();
        candidate->target.expand();
        if (const double agreement = candidate->matching(rows).agreement(); !best || agreement > bestAgreement) {
            best = std::move(candidate);
            bestAgreement = agreement;
        }
    }
    return best.value_or(state);
}

} // namespace alignscope
