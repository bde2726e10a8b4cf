#pragma once

#include "core/data/matrix.h"
#include "core/data/side.h"

#include <exception>
#include <functional>
#include <mutex>
#include <stop_token>

/// The one place that shares the engine's work out among threads.
///
/// Callers cut work into blocks whose size does not depend on the thread count, so who runs a block never changes a
/// result.
namespace alignscope {

/// Thrown out of work whose scope was asked to stop. An outcome, not a failure, so it is no Error.
class Cancelled : public std::exception
{
public:
    const char *what() const noexcept override { return "stopped"; }
};

class Executor;

/// Gives the calling thread's work its executor, its stop token and its progress handler, until it is destroyed. The
/// threads that help with a loop are in the same scope. Scopes nest; the innermost holds.
class WorkScope
{
public:
    /// Called on any of the threads in the scope, but on one at a time.
    using ProgressHandler = std::function<void(double fraction)>;

    /// With a null executor, the calling thread works alone. Otherwise the executor must outlive the scope.
    WorkScope(Executor *executor, std::stop_token stop, ProgressHandler progress = {});
    /// With the executor of the scope around it.
    explicit WorkScope(std::stop_token stop, ProgressHandler progress = {});
    ~WorkScope();
    WorkScope(const WorkScope &) = delete;
    WorkScope &operator=(const WorkScope &) = delete;

    /// The calling thread's innermost scope. Outside any, one that never stops and has no executor.
    static const WorkScope &current();

    Executor *executor() const { return m_executor; }
    const std::stop_token &stopToken() const { return m_stop; }

    /// Has `pulse` called at each checkpoint, which long work passes several times a second. Like the progress handler,
    /// it is called on one thread at a time.
    void onCheckpoint(std::function<void()> pulse) { m_pulse = std::move(pulse); }

    /// Throws Cancelled if a stop was requested.
    void checkpoint() const;
    /// A checkpoint that also tells the scope's owner how much of the work is done.
    void report(double fraction) const;

private:
    Executor *m_executor;
    std::stop_token m_stop;
    ProgressHandler m_progress;
    std::function<void()> m_pulse;
    mutable std::mutex m_reporting;
    const WorkScope *m_outer;
};

/// The threads that the current scope's loops may use.
int threadCount();

/// Calls body(block, worker) for each block below `blocks`, with worker < threadCount(). Blocks start in rising order,
/// so one may wait for an earlier one. Rethrows the first exception, and throws Cancelled between blocks.
void parallelFor(Index blocks, const std::function<void(Index block, int worker)> &body);

/// Calls body(first, count) for consecutive runs of at most `blockRows` rows, in parallel.
void parallelRows(Index rows, Index blockRows, const std::function<void(Index first, Index count)> &body);

/// Calls body(side) for the source and the target, in parallel.
void forBothSides(const std::function<void(Side side)> &body);

constexpr Index blockCount(Index rows, Index blockRows)
{
    return (rows + blockRows - 1) / blockRows;
}

} // namespace alignscope
