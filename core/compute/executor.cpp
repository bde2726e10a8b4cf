#include "core/compute/executor.h"

#include "core/compute/processors.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <csignal>

#ifdef ALIGNSCOPE_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace alignscope {
namespace {

/// The arena's places for calling threads. One more caller would have to wait for a place.
constexpr int callerPlaces = 16;

/// ThreadSanitizer cannot see into oneTBB. This tells it that what a thread did before the call comes before what
/// others do after their later calls.
void showOrderToSanitizer([[maybe_unused]] void *loop)
{
#ifdef ALIGNSCOPE_THREAD_SANITIZER
    __tsan_acquire(loop);
    __tsan_release(loop);
#endif
}

/// oneDNN runs with its stack pointer in the heap, where the frame of a signal handler would overwrite other data.
/// oneTBB's threads may serve other libraries too, so they get their mask back.
void workWithoutSignals(const std::function<void(int)> &work, int worker)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    work(worker);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

} // namespace

struct Executor::Arena : tbb::task_arena
{
    using task_arena::task_arena;
};

Executor::Executor(int threads)
    : m_threads(std::min(threads > 0 ? threads : usableProcessors(), tbb::info::default_concurrency())),
      m_arena(m_threads > 1 ? std::make_unique<Arena>(callerPlaces + m_threads - 1, callerPlaces) : nullptr)
{
}

Executor::~Executor() = default;

void Executor::share(int workers, const std::function<void(int)> &work)
{
    const auto runAll = [&] {
        tbb::task_group helpers;
        showOrderToSanitizer(&helpers);
        for (int worker = 1; worker < workers; ++worker) {
            helpers.run([&, worker] {
                showOrderToSanitizer(&helpers);
                workWithoutSignals(work, worker);
                showOrderToSanitizer(&helpers);
            });
        }
        work(0);
        helpers.wait();
        showOrderToSanitizer(&helpers);
    };
    // Isolated, a thread that waits for its helpers takes up no other loop's work, which might last far longer.
    if (m_arena)
        m_arena->execute([&] { tbb::this_task_arena::isolate(runAll); });
    else
        work(0);
}

} // namespace alignscope
