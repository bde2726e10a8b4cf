#pragma once

#include "core/align/observer.h"
#include "core/align/run_record.h"

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace alignscope {

/// What a run has reported since it was last asked: every step, and only the newest snapshot.
struct RunUpdates
{
    struct Step
    {
        StepReport report;
        double seconds = 0;
    };

    std::vector<Step> steps;
    MappingPtr snapshot;
    Moment snapshotMoment;
};

/// The window's observer of a run. The run's thread calls the overrides, and the GUI thread the other functions.
class RunObserver : public Observer
{
public:
    /// Pauses the run once it has taken this many more steps. Without a number it runs freely.
    void allowSteps(std::optional<Index> steps);
    RunUpdates takeUpdates();
    /// Where the run is now.
    Moment moment();

    bool wantsScores() const override { return true; }
    bool wantsSnapshot() override;
    void snapshotTaken(Index step, const MappingPtr &mapping) override;
    void stepped(const StepReport &report) override;
    void progressed(const StepReport &report) override;

private:
    using Clock = std::chrono::steady_clock;

    double seconds() const;

    std::mutex m_mutex;
    std::condition_variable_any m_resumed;
    std::optional<Index> m_allowed;
    RunUpdates m_updates;
    Index m_step = 0;
    Index m_snapshotStep = 0;
    Clock::time_point m_start = Clock::now(); ///< Moved on by the length of each pause.
    Clock::time_point m_nextSnapshot;
};

} // namespace alignscope
