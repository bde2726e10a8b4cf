#pragma once

#include "app/gui/jobs/job_queue.h"
#include "app/gui/jobs/run_observer.h"
#include "core/workflow/scoring.h"
#include "core/workflow/timeline.h"

#include <QTimer>

#include <memory>
#include <optional>

namespace alignscope {

/// Trains one run at a time in a job, scores its snapshots in others, and keeps its log and its timeline.
class Trainer : public QObject
{
    Q_OBJECT

public:
    struct Order
    {
        RunSpec spec;
        RunPtr from = {}; ///< The run to continue, if any.
    };

    explicit Trainer(JobPool &pool, QObject *parent = nullptr);
    ~Trainer() override;

    /// With `stepOnce`, it pauses after the first step. It ends in finished() or failed(), unless it is cancelled.
    void start(const DatasetPtr &data, const MappingPtr &untrained, const Order &order, bool stepOnce);
    /// Pauses the run once it has taken this many more steps. Without a number it runs freely.
    void allowSteps(std::optional<Index> steps);
    /// Ends the run with its best map so far.
    void stop() { m_stopRun.request_stop(); }
    void cancel();

    bool isRunning() const { return m_observer != nullptr; }
    bool isBusy() const { return m_training.isBusy() || m_scoring.isBusy(); }
    const RunLog &log() const { return m_log; }
    /// The snapshots of the run that has just finished.
    std::shared_ptr<const Timeline> takeTimeline() { return std::move(m_timeline); }

    /// What one run's snapshots may take.
    static constexpr size_t timelineBytes = 32'000'000;

Q_SIGNALS:
    void stepped(const alignscope::StepReport &latest);
    void snapshotTaken(const alignscope::MappingPtr &mapping, bool paused);
    void scored(const alignscope::Scores &scores);
    /// The record has no number yet.
    void finished(const std::shared_ptr<alignscope::RunRecord> &record, const alignscope::Scores &scores);
    void failed(const QString &message);

private:
    void collectUpdates();
    void score(const MappingPtr &mapping, Moment moment);
    void finish(const std::shared_ptr<RunRecord> &record, const Scores &scores);

    JobPool &m_pool;
    std::shared_ptr<RunObserver> m_observer; ///< Null unless a run is under way.
    std::shared_ptr<Scorer> m_scorer; ///< Used only by the jobs of m_scoring.
    std::shared_ptr<Timeline> m_timeline;
    Index m_liveQueries = 0;
    bool m_paused = false;
    RunLog m_log;
    std::stop_source m_stopRun;
    QTimer m_updateTimer;
    JobQueue m_training;
    JobQueue m_scoring;
};

} // namespace alignscope
