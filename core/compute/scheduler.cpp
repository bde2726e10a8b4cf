#include "core/compute/scheduler.h"

#include "core/compute/team.h"

#include <omp.h>

#include <atomic>
#include <mutex>

namespace alignscope {
namespace {

thread_local const WorkScope *currentScope = nullptr;
std::atomic<int> requestedThreads = 0;
std::atomic_flag teamTaken;

} // namespace

WorkScope::WorkScope(std::stop_token stop, Priority priority, ProgressHandler progress)
    : m_stop(std::move(stop)), m_priority(priority), m_progress(std::move(progress)), m_outer(currentScope)
{
    currentScope = this;
}

WorkScope::~WorkScope()
{
    currentScope = m_outer;
}

const WorkScope &WorkScope::current()
{
    if (currentScope == nullptr) {
        thread_local const WorkScope outermost({});
        return outermost;
    }
    return *currentScope;
}

void WorkScope::checkpoint() const
{
    if (m_stop.stop_requested())
        throw Cancelled();
}

void WorkScope::report(double fraction) const
{
    checkpoint();
    if (m_progress)
        m_progress(fraction);
}

void setThreadCount(int threads)
{
    requestedThreads = threads;
}

int threadCount()
{
    static const int cores = omp_get_num_procs();
    const int threads = requestedThreads;
    return threads > 0 ? threads : cores;
}

void parallelFor(Index blocks, const std::function<void(Index, int)> &body)
{
    const WorkScope &scope = WorkScope::current();
    const int threads = threadCount();
    if (blocks < 2 || threads < 2 || scope.priority() == Priority::Background || teamTaken.test_and_set()) {
        for (Index block = 0; block < blocks; ++block) {
            scope.checkpoint();
            body(block, 0);
        }
        return;
    }

    std::atomic<Index> next = 0;
    std::atomic_flag failed;
    std::exception_ptr failure;
    runWithHelpers(static_cast<int>(std::min<Index>(threads, blocks)), [&](int worker) {
        try {
            // A claimed block always runs, because a later one may be waiting for it.
            while (!failed.test()) {
                scope.checkpoint();
                const Index block = next++;
                if (block >= blocks)
                    break;
                body(block, worker);
            }
        } catch (...) {
            if (!failed.test_and_set())
                failure = std::current_exception();
        }
    });
    teamTaken.clear();
    if (failure)
        std::rethrow_exception(failure);
}

void parallelRows(Index rows, Index blockRows, const std::function<void(Index, Index)> &body)
{
    parallelFor(blockCount(rows, blockRows), [&](Index block, int) {
        const Index first = block * blockRows;
        body(first, std::min(blockRows, rows - first));
    });
}

} // namespace alignscope
