#include "app/gui/session/run_history.h"

#include "core/retrieve/spaces.h"

#include <algorithm>

namespace alignscope {

RunPtr RunHistory::find(int number) const
{
    const auto found =
        std::find_if(m_runs.begin(), m_runs.end(), [&](const RunPtr &run) { return run->number == number; });
    return found == m_runs.end() ? nullptr : *found;
}

std::shared_ptr<const Timeline> RunHistory::timelineOf(int number) const
{
    return m_timelines.contains(number) ? m_timelines.at(number) : nullptr;
}

const Scores *RunHistory::scoresOf(int number) const
{
    return m_scores.contains(number) ? &m_scores.at(number) : nullptr;
}

const RankedEvaluation *RunHistory::ranksOf(int number) const
{
    return m_ranks.contains(number) ? &m_ranks.at(number) : nullptr;
}

void RunHistory::setRuns(std::vector<RunPtr> runs)
{
    m_jobs.cancel();
    m_runs = std::move(runs);
    m_timelines.clear();
    m_scores.clear();
    m_ranks.clear();
    m_lastNumber = 0;
    for (const RunPtr &run : m_runs)
        m_lastNumber = std::max(m_lastNumber, run->number);
}

RunPtr RunHistory::add(const std::shared_ptr<RunRecord> &record, std::shared_ptr<const Timeline> timeline,
                       const std::optional<Scores> &scores)
{
    constexpr size_t replayableRuns = 4;
    record->number = ++m_lastNumber;
    m_runs.push_back(record);
    if (timeline)
        m_timelines[record->number] = std::move(timeline);
    if (m_timelines.size() > replayableRuns)
        m_timelines.erase(m_timelines.begin());
    if (scores)
        m_scores[record->number] = *scores;
    scoreUnscoredRuns();
    Q_EMIT runsChanged();
    return record;
}

void RunHistory::remove(int number)
{
    std::erase(m_runs, find(number));
    m_timelines.erase(number);
    m_scores.erase(number);
    m_ranks.erase(number);
    Q_EMIT runsChanged();
}

void RunHistory::scoreOn(DatasetPtr data)
{
    m_data = std::move(data);
    m_scores.clear();
    m_ranks.clear();
    scoreUnscoredRuns();
}

void RunHistory::scoreUnscoredRuns()
{
    std::vector<RunPtr> newestFirst;
    std::copy_if(m_runs.rbegin(), m_runs.rend(), std::back_inserter(newestFirst),
                 [&](const RunPtr &run) { return !m_scores.contains(run->number); });
    std::vector<RunPtr> unranked;
    if (!m_data->test.pairs.empty()
        && std::max(m_data->problem.source->rows(), m_data->problem.target->rows()) <= mostRankedRows)
        std::copy_if(m_runs.rbegin(), m_runs.rend(), std::back_inserter(unranked),
                     [&](const RunPtr &run) { return !m_ranks.contains(run->number); });
    m_jobs.restart([=, this, data = m_data, withBaseline = baseline() == nullptr](const JobQueue::Reply &reply) {
        const auto deliver = [&](int number, const Scores &scores) {
            reply([=, this] {
                if (number == 0 || find(number))
                    m_scores[number] = scores;
                Q_EMIT scoresChanged();
            });
        };
        Scorer scorer(data);
        for (const RunPtr &run : newestFirst)
            deliver(run->number, scorer.score(run->result.mapping));
        if (withBaseline)
            deliver(0, baselineScores(data));
        for (const RunPtr &run : unranked) {
            const SearchSpace space = searchSpace(run->result.mapping, *data->problem.source, *data->problem.target);
            reply([this, number = run->number, ranks = evaluateRanks(space, data->test, Retrieval::Nearest)] {
                if (find(number))
                    m_ranks[number] = ranks;
                Q_EMIT scoresChanged();
            });
        }
    });
}

} // namespace alignscope
