#include "core/compute/scheduler.h"

#include "core/compute/executor.h"

#include <atomic>
#include <utility>

namespace alignscope {
namespace {

thread_local const WorkScope *currentScope = nullptr;

} // namespace

WorkScope::WorkScope(Executor *executor, std::stop_token stop, ProgressHandler progress)
    : m_executor(executor), m_stop(std::move(stop)), m_progress(std::move(progress)), m_outer(currentScope)
{
    currentScope = this;
}

WorkScope::WorkScope(std::stop_token stop, ProgressHandler progress)
    : WorkScope(current().executor(), std::move(stop), std::move(progress))
{
}

WorkScope::~WorkScope()
{
    currentScope = m_outer;
}

const WorkScope &WorkScope::current()
{
    if (currentScope == nullptr) {
        thread_local const WorkScope outermost(nullptr, {});
        return outermost;
    }
    return *currentScope;
}

void WorkScope::checkpoint() const
{
    if (m_stop.stop_requested())
        throw Cancelled();
    if (m_pulse) {
        if (const std::unique_lock lock(m_reporting, std::try_to_lock); lock)
            m_pulse();
    }
}

void WorkScope::report(double fraction) const
{
    checkpoint();
    if (m_progress) {
        const std::lock_guard lock(m_reporting);
        m_progress(fraction);
    }
}

int threadCount()
{
    const Executor *executor = WorkScope::current().executor();
    return executor != nullptr ? executor->threads() : 1;
}

void parallelFor(Index blocks, const std::function<void(Index, int)> &body)
{
    const WorkScope &scope = WorkScope::current();
    const int threads = threadCount();
    if (blocks < 2 || threads < 2) {
        for (Index block = 0; block < blocks; ++block) {
            scope.checkpoint();
            body(block, 0);
        }
        return;
    }

    std::atomic<Index> next = 0;
    std::atomic_flag failed;
    std::exception_ptr failure;
    scope.executor()->share(static_cast<int>(std::min<Index>(threads, blocks)), [&](int worker) {
        const WorkScope *own = std::exchange(currentScope, &scope);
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
        currentScope = own;
    });
    if (failure)
        std::rethrow_exception(failure);
}

void forBothSides(const std::function<void(Side)> &body)
{
    parallelFor(std::ssize(bothSides), [&](Index index, int) { body(bothSides[index]); });
}

void parallelRows(Index rows, Index blockRows, const std::function<void(Index, Index)> &body)
{
    parallelFor(blockCount(rows, blockRows), [&](Index block, int) {
        const Index first = block * blockRows;
        body(first, std::min(blockRows, rows - first));
    });
}

} // namespace alignscope
