#include "core/align/run.h"

#include "core/align/stages/stage.h"
#include "core/compute/rows.h"
#include "core/retrieve/spaces.h"

#include <numeric>

namespace alignscope {

namespace {

/// Operations a second that a small computer manages, as stages count them.
constexpr double typicalSpeed = 1e11;

/// Agreement depends on the width, so a map that is compressed is judged against the whole target.
double agreementAtFullWidth(const State &state, Index rows)
{
    if (!state.isCompressed() || !state.targetMap.empty())
        return state.matching(rows).agreement();
    const Chain toTarget = followedBy(state.sourceMap, {Transform::linear(transposed(state.target.basis))});
    const MatrixView targets = state.target.full->topRows(std::min(rows, state.target.trainingRows));
    return Matching(directions(state.source.top(rows), toTarget), unitRows(targets), state.rejected).agreement();
}

} // namespace

Run::Run(State start, std::uint64_t seed, Observer &observer, double cost)
    : state(std::move(start)), random(seed), m_observer(observer),
      m_scope(WorkScope::current().stopToken(),
              [&outer = WorkScope::current()](double fraction) { outer.report(fraction); }),
      m_progress(cost / typicalSpeed)
{
    m_scope.onCheckpoint([this] { reportBetweenSteps(); });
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
        Stages refit = type.role == StageRole::Starts ? Stages() : state.refit;
        type.run(stages[i], *this);
        if (type.role == StageRole::Starts || (type.takesChannels && !refit.empty())) {
            refit.push_back(stages[i]);
            state.refit = std::move(refit);
        }
        step(1);
    }
    m_bests.pop_back();
    if (m_bests.empty())
        m_stageStart.reset();
    m_span = outer;
}

void Run::step(double fraction, std::vector<Scalar> losses, std::vector<Scalar> scores)
{
    ++m_report.step;
    reach(m_span.at(fraction));
    m_report.losses = std::move(losses);
    m_report.scores = std::move(scores);
    if (m_observer.wantsSnapshot())
        m_observer.snapshotTaken(m_report.step, std::make_shared<const Mapping>(state.mapping()));
    m_observer.stepped(m_report);
    m_report.losses.clear();
    m_report.scores.clear();
    // The observer may have paused the run.
    m_lastStep = m_lastReport = Clock::now();
    m_scope.checkpoint();
}

void Run::beginFinalWork(std::string title, double from, double to)
{
    m_report.stage = std::move(title);
    m_span = {from, to};
    reach(from);
}

void Run::reach(double progress)
{
    const Clock::time_point now = Clock::now();
    m_report.progress = m_progress.reach(progress, std::chrono::duration<double>(now - m_lastStep).count());
    m_lastStep = now;
    m_lastReport = now;
}

void Run::reportBetweenSteps()
{
    const Clock::time_point now = Clock::now();
    if (now - m_lastReport < std::chrono::milliseconds(200))
        return;
    m_lastReport = now;
    m_report.progress = m_progress.after(std::chrono::duration<double>(now - m_lastStep).count(), m_span.to);
    m_observer.progressed(m_report);
}

std::vector<Scalar> Run::scoresToShow() const
{
    if (!m_observer.wantsScores())
        return {};
    return {{"Agreement", state.matching(probeRows).agreement()}};
}

const State &Run::bestSoFar() const
{
    std::vector<const State *> candidates{&state};
    const auto consider = [&](const std::optional<State> &candidate) {
        const auto isSame = [&](const State *known) {
            return known->sourceMap == candidate->sourceMap && known->targetMap == candidate->targetMap;
        };
        if (candidate && std::none_of(candidates.begin(), candidates.end(), isSame))
            candidates.push_back(&*candidate);
    };
    consider(m_stageStart);
    std::for_each(m_bests.begin(), m_bests.end(), consider);
    if (candidates.size() == 1)
        return state;

    // Fewer rows of wide data, so that this takes a fraction of a second.
    const Index rows = std::clamp<Index>(600000 / std::max(state.source.fileWidth, state.target.fileWidth), 100, 1000);
    std::vector<double> agreements(candidates.size());
    std::transform(candidates.begin(), candidates.end(), agreements.begin(),
                   [&](const State *candidate) { return agreementAtFullWidth(*candidate, rows); });
    return *candidates[std::max_element(agreements.begin(), agreements.end()) - agreements.begin()];
}

} // namespace alignscope
