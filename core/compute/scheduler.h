#pragma once

#include "core/data/matrix.h"

#include <exception>
#include <functional>
#include <stop_token>

/// The one place that shares the engine's work out among threads.
///
/// There is a single team. A thread that finds it taken, or that works in the background, runs its loop alone. Callers
/// cut work into blocks whose size does not depend on the thread count, so who runs a block never changes a result.
namespace alignscope {

/// Thrown out of work whose scope was asked to stop. An outcome, not a failure, so it is no Error.
class Cancelled : public std::exception
{
public:
    const char *what() const noexcept override { return "stopped"; }
};

enum class Priority { Foreground, Background };

/// Sets how the calling thread's work is stopped and scheduled, until it is destroyed. Scopes nest; the innermost
/// holds.
class WorkScope
{
public:
    using ProgressHandler = std::function<void(double fraction)>;

    explicit WorkScope(std::stop_token stop, Priority priority = Priority::Foreground, ProgressHandler progress = {});
    ~WorkScope();
    WorkScope(const WorkScope &) = delete;
    WorkScope &operator=(const WorkScope &) = delete;

    /// The calling thread's innermost scope. Outside any, one that never stops.
    static const WorkScope &current();

    const std::stop_token &stopToken() const { return m_stop; }
    Priority priority() const { return m_priority; }

    /// Throws Cancelled if a stop was requested.
    void checkpoint() const;
    /// A checkpoint that also tells the scope's owner how much of the work is done.
    void report(double fraction) const;

private:
    std::stop_token m_stop;
    Priority m_priority;
    ProgressHandler m_progress;
    const WorkScope *m_outer;
};

/// 0 means one thread a core.
void setThreadCount(int threads);
int threadCount();

/// Calls body(block, worker) for each block below `blocks`, with worker < threadCount(). Blocks start in rising order,
/// so one may wait for an earlier one. Rethrows the first exception, and throws Cancelled between blocks.
void parallelFor(Index blocks, const std::function<void(Index block, int worker)> &body);

/// Calls body(first, count) for consecutive runs of at most `blockRows` rows, in parallel.
void parallelRows(Index rows, Index blockRows, const std::function<void(Index first, Index count)> &body);

constexpr Index blockCount(Index rows, Index blockRows)
{
    return (rows + blockRows - 1) / blockRows;
}

} // namespace alignscope
