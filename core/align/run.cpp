#include "core/align/run.h"

#include "core/align/stages/stage.h"
#include "core/compute/rows.h"
#include "core/data/error.h"
#include "core/retrieve/spaces.h"

#include <numeric>

namespace alignscope {

namespace {

/// Operations a second that a small computer manages, as stages count them.
constexpr double typicalSpeed = 1e11;

/// Agreement depends on the width, so a map that is compressed is judged against the whole target.
double agreementAtFullWidth(const Candidate &candidate, Index rows)
{
    if (!candidate.isCompressed() || !candidate.map.target.empty())
        return candidate.matching(rows).agreement();
    const Chain toTarget = followedBy(candidate.map.source, {Transform::linear(transposed(candidate.target.basis))});
    const MatrixView targets = candidate.target.full->topRows(std::min(rows, candidate.target.trainingRows));
    return Matching(directions(candidate.source.top(rows), toTarget), unitRows(targets), candidate.rejected)
        .agreement();
}

} // namespace

Run::Run(Candidate start, std::uint64_t seed, Observer &observer, double cost)
    : candidate(std::move(start)), random(seed), m_observer(observer),
      m_scope(WorkScope::current().stopToken(),
              [&outer = WorkScope::current()](double fraction) { outer.report(fraction); }),
      m_progress(cost / typicalSpeed)
{
    m_scope.onCheckpoint([this] { reportBetweenSteps(); });
}

void Run::execute(const Stages &stages, double from, double to, const std::string &title)
{
    const Span outer = m_span;
    const Span whole{outer.at(from), outer.at(to)};
    Shape shape = shapeOf(candidate);
    const std::vector<double> costs = stageCosts(stages, shape);
    const double total = std::accumulate(costs.begin(), costs.end(), 0.0);
    const auto leave = [&] {
        m_bests.pop_back();
        if (m_bests.empty())
            m_stageStart.reset();
        m_span = outer;
    };

    double done = 0;
    m_bests.emplace_back();
    for (size_t i = 0; i < stages.size(); ++i) {
        const StageType &type = stageType(stages[i].type);
        m_bests.back().reset();
        if (m_bests.size() == 1) {
            m_report.stage = title.empty() ? type.description.title : title;
            m_report.stageIndex = title.empty() ? m_stagesBegun++ : m_stagesBegun;
            m_stageStart = candidate;
        }
        m_span = {whole.at(done / total), whole.at((done + costs[i]) / total)};
        done += costs[i];
        Rivals before = candidate.rivals;
        try {
            type.run(stages[i], *this);
        } catch (const Error &) {
            // A choice goes on without this candidate.
            leave();
            throw;
        }
        if (candidate.rivals.others == before.others && !before.others->empty()) {
            before.missedStages.push_back(stages[i]);
            candidate.rivals.missedStages = std::move(before.missedStages);
        }
        step(1);
    }
    leave();
}

Candidate Run::aside(Candidate start, const Stages &stages)
{
    StepWatcher pulse([this](const StepReport &) { m_scope.checkpoint(); });
    Run run(std::move(start), random.below(1 << 30), pulse, 1);
    run.execute(stages);
    return std::move(run.candidate);
}

void Run::showCandidates(std::vector<CandidateScore> scores)
{
    m_report.candidates = std::make_shared<const std::vector<CandidateScore>>(std::move(scores));
}

void Run::settleOn(Candidate best)
{
    candidate = std::move(best);
    m_stageStart.reset();
    m_bests.clear();
}

void Run::step(double fraction, std::vector<Scalar> losses, std::vector<Scalar> scores)
{
    ++m_report.step;
    reach(m_span.at(fraction));
    m_report.losses = std::move(losses);
    m_report.scores = std::move(scores);
    if (m_observer.wantsSnapshot())
        m_observer.snapshotTaken(m_report.step, std::make_shared<const Mapping>(candidate.mapping()));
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
    return {{"Agreement", candidate.matching(probeRows).agreement()}};
}

const Candidate &Run::bestSoFar() const
{
    std::vector<const Candidate *> candidates{&candidate};
    const auto consider = [&](const std::optional<Candidate> &one) {
        const auto isSame = [&](const Candidate *known) {
            return known->map.source == one->map.source && known->map.target == one->map.target;
        };
        if (one && std::none_of(candidates.begin(), candidates.end(), isSame))
            candidates.push_back(&*one);
    };
    consider(m_stageStart);
    std::for_each(m_bests.begin(), m_bests.end(), consider);
    if (candidates.size() == 1)
        return candidate;

    // Fewer rows of wide data, so that this takes a fraction of a second.
    const Index rows =
        std::clamp<Index>(600000 / std::max(candidate.source.fileWidth, candidate.target.fileWidth), 100, 1000);
    std::vector<double> agreements;
    agreements.reserve(candidates.size());
    for (const Candidate *one : candidates)
        agreements.push_back(agreementAtFullWidth(*one, rows));
    return *candidates[std::ranges::max_element(agreements) - agreements.begin()];
}

} // namespace alignscope
