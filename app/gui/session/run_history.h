#pragma once

#include "app/gui/jobs/job_queue.h"
#include "core/retrieve/partner_ranks.h"
#include "core/workflow/scoring.h"
#include "core/workflow/timeline.h"

#include <map>
#include <memory>
#include <optional>

namespace alignscope {

/// The finished runs, with the snapshots of the latest ones, and all their scores on one and the same test.
class RunHistory : public QObject
{
    Q_OBJECT

public:
    /// Ranking needs both sides mapped in full, which would double the memory of a large set.
    static constexpr Index mostRankedRows = 200'000;

    explicit RunHistory(JobPool &pool) : m_jobs(pool, Lane::Analysis, JobQueue::Pace::Throttled) { }

    const std::vector<RunPtr> &runs() const { return m_runs; }
    /// Each takes a run's number. Null if there is no such run, if its snapshots were not kept, or until it is scored.
    RunPtr find(int number) const;
    std::shared_ptr<const Timeline> timelineOf(int number) const;
    const Scores *scoresOf(int number) const;
    /// By nearest neighbour. Also null without test pairs, and if a side has more than mostRankedRows rows.
    const RankedEvaluation *ranksOf(int number) const;
    /// The scores of least squares on the given pairs. Null until they are computed.
    const Scores *baseline() const { return scoresOf(0); }
    bool isBusy() const { return m_jobs.isBusy(); }

    void setRuns(std::vector<RunPtr> runs);
    /// Gives it the next number. Without scores, they are worked out.
    RunPtr add(const std::shared_ptr<RunRecord> &record, std::shared_ptr<const Timeline> timeline,
               const std::optional<Scores> &scores);
    void remove(int number);
    /// Scores everything anew, on the test of this dataset.
    void scoreOn(DatasetPtr data);

Q_SIGNALS:
    void runsChanged();
    void scoresChanged();

private:
    void scoreUnscoredRuns();

    std::vector<RunPtr> m_runs;
    int m_lastNumber = 0;
    std::map<int, std::shared_ptr<const Timeline>> m_timelines;
    std::map<int, Scores> m_scores;
    std::map<int, RankedEvaluation> m_ranks;
    DatasetPtr m_data;
    JobQueue m_jobs;
};

} // namespace alignscope
