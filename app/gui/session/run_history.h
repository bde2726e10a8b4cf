#pragma once

#include "app/gui/jobs/job_queue.h"
#include "core/workflow/scoring.h"
#include "core/workflow/timeline.h"

#include <map>
#include <memory>
#include <optional>

namespace alignscope {

/// The finished runs, with the snapshots of the latest ones, and all their scores on one and the same test.
class RunShelf : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    const std::vector<RunPtr> &runs() const { return m_runs; }
    /// These are null if there is no such thing, or not yet.
    RunPtr find(int number) const;
    std::shared_ptr<const Timeline> timelineOf(int number) const;
    const Scores *scoresOf(int number) const;
    /// Of least squares on the given pairs.
    const Scores *baseline() const { return scoresOf(0); }
    bool isBusy() const { return m_worker.isBusy(); }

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
    void scoreTheRest();

    std::vector<RunPtr> m_runs;
    int m_lastNumber = 0;
    std::map<int, std::shared_ptr<const Timeline>> m_timelines;
    std::map<int, Scores> m_scores;
    DatasetPtr m_data;
    Worker m_worker{Worker::Pace::Live};
};

} // namespace alignscope
