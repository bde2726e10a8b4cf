#include "app/gui/jobs/run_observer.h"

#include "core/compute/scheduler.h"

#include <utility>

namespace alignscope {

void RunObserver::allowSteps(std::optional<Index> steps)
{
    const std::lock_guard lock(m_mutex);
    m_allowed = steps;
    m_resumed.notify_one();
}

RunUpdates RunObserver::takeUpdates()
{
    const std::lock_guard lock(m_mutex);
    return std::exchange(m_updates, {});
}

Moment RunObserver::moment()
{
    const std::lock_guard lock(m_mutex);
    return {m_step, seconds()};
}

double RunObserver::seconds() const
{
    return std::chrono::duration<double>(Clock::now() - m_start).count();
}

bool RunObserver::wantsSnapshot()
{
    const std::lock_guard lock(m_mutex);
    return m_allowed.has_value() || Clock::now() >= m_nextSnapshot;
}

void RunObserver::snapshotTaken(Index step, const MappingPtr &mapping)
{
    const std::lock_guard lock(m_mutex);
    m_updates.snapshot = mapping;
    m_updates.snapshotMoment = {m_snapshotStep = step, seconds()};
    m_nextSnapshot = Clock::now() + std::chrono::milliseconds(80);
}

void RunObserver::progressed(const StepReport &report)
{
    const std::lock_guard lock(m_mutex);
    m_updates.steps.push_back({report, seconds()});
}

void RunObserver::stepped(const StepReport &report)
{
    std::unique_lock lock(m_mutex);
    m_step = report.step;
    m_updates.steps.push_back({report, seconds()});
    // It pauses only at a step with a snapshot, so that the picture is of the map that waits.
    if (!m_allowed || m_snapshotStep != report.step)
        return;
    m_allowed = std::max<Index>(*m_allowed - 1, 0);
    const Clock::time_point paused = Clock::now();
    m_resumed.wait(lock, WorkScope::current().stopToken(), [this] { return m_allowed != 0; });
    m_start += Clock::now() - paused;
}

} // namespace alignscope
