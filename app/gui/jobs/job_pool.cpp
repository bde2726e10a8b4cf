#include "app/gui/jobs/job_pool.h"

#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <limits>
#include <map>
#include <system_error>
#include <utility>

namespace alignscope {
namespace {

size_t threadLimit(Lane lane)
{
    return lane == Lane::Run ? std::numeric_limits<size_t>::max() : lane == Lane::Autosave ? 1 : 2;
}

/// What the calling thread has used. Time that it spent waiting for a core took nothing from a run.
std::chrono::nanoseconds processorTime()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

} // namespace

JobPool::JobPool(Executor &executor)
    : m_executor(executor), m_postNotifier(QSocketNotifier::Read), m_postEvent(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK))
{
    if (m_postEvent < 0)
        throw std::system_error(errno, std::generic_category(), "eventfd");
    m_link->pool = this;
    m_postNotifier.setSocket(m_postEvent);
    m_postNotifier.setEnabled(true);
    QObject::connect(&m_postNotifier, &QSocketNotifier::activated, &m_postNotifier, [this] { makePostedCalls(); });
}

JobPool::~JobPool()
{
    {
        const std::lock_guard lock(m_link->mutex);
        m_link->pool = nullptr;
    }
    {
        const std::lock_guard lock(m_mutex);
        m_closing = true;
        m_workChanged.notify_all();
    }
    for (std::thread &thread : m_threads)
        thread.join();
    m_postNotifier.setEnabled(false);
    close(m_postEvent);
}

void JobPool::Link::deleteInJob(std::shared_ptr<const void> value)
{
    const std::lock_guard lock(mutex);
    if (pool != nullptr)
        pool->submit(pool->m_deletions, {[value = std::move(value)] { }});
}

size_t JobPool::threadsStarted() const
{
    const std::lock_guard lock(m_mutex);
    return m_threads.size();
}

void JobPool::postToGuiThread(std::function<void()> call)
{
    const std::lock_guard lock(m_mutex);
    post(std::move(call));
}

void JobPool::post(std::function<void()> call)
{
    m_postedCalls.push_back(std::move(call));
    eventfd_write(m_postEvent, 1);
    m_posted.notify_all();
}

void JobPool::makePostedCalls()
{
    eventfd_t ignored = 0;
    eventfd_read(m_postEvent, &ignored);
    std::unique_lock lock(m_mutex);
    // Those that arrive meanwhile wait for the next turn, so that the window is painted in between.
    for (size_t left = m_postedCalls.size(); left > 0 && !m_postedCalls.empty(); --left) {
        std::function<void()> call = std::exchange(m_postedCalls.front(), {});
        m_postedCalls.pop_front();
        lock.unlock();
        std::exchange(call, {})();
        lock.lock();
    }
}

void JobPool::awaitPostedCalls()
{
    {
        std::unique_lock lock(m_mutex);
        m_posted.wait(lock, [this] { return !m_postedCalls.empty(); });
    }
    makePostedCalls();
}

void JobPool::submit(Strand &strand, Task task)
{
    const std::lock_guard lock(m_mutex);
    if (!strand.running && strand.waiting.empty())
        m_active.push_back(&strand);
    strand.waiting.push_back(std::move(task));
    if (m_threads.size() < threadsNeeded())
        m_threads.emplace_back([this] { serve(); });
    m_workChanged.notify_all();
}

size_t JobPool::drop(Strand &strand, bool droppableOnly)
{
    // They are destroyed without the mutex, since what they captured may submit its own deletion.
    std::deque<Task> dropped;
    const std::lock_guard lock(m_mutex);
    std::deque<Task> kept;
    for (Task &task : strand.waiting)
        (task.droppable || !droppableOnly ? dropped : kept).push_back(std::move(task));
    strand.waiting.swap(kept);
    if (!strand.running && strand.waiting.empty())
        std::erase(m_active, &strand);
    return dropped.size();
}

void JobPool::skipRest(Strand &strand)
{
    const std::lock_guard lock(m_mutex);
    strand.skipsRest = true;
    m_workChanged.notify_all();
}

void JobPool::awaitRunningTask(const Strand &strand)
{
    std::unique_lock lock(m_mutex);
    m_posted.wait(lock, [&] { return !strand.running; });
}

size_t JobPool::threadsNeeded() const
{
    std::map<Lane, size_t> strands;
    return std::count_if(m_active.begin(), m_active.end(),
                         [&](const Strand *strand) { return ++strands[strand->lane] <= threadLimit(strand->lane); });
}

/// Null if none can begin now. Then `wakeUp` is brought forward to the end of the first rest.
JobPool::Strand *JobPool::nextStrand(Clock::time_point &wakeUp) const
{
    for (Strand *strand : m_active) {
        const size_t inLane = std::count_if(m_active.begin(), m_active.end(), [&](const Strand *one) {
            return one->running && one->lane == strand->lane;
        });
        if (strand->running || inLane >= threadLimit(strand->lane))
            continue;
        if (strand->skipsRest || Clock::now() >= strand->restEnd)
            return strand;
        wakeUp = std::min(wakeUp, strand->restEnd);
    }
    return nullptr;
}

void JobPool::serve()
{
    // With every core at work, the GUI thread still comes first.
    setpriority(PRIO_PROCESS, static_cast<id_t>(syscall(SYS_gettid)), getpriority(PRIO_PROCESS, getpid()) + 3);
    std::unique_lock lock(m_mutex);
    while (!m_closing) {
        Clock::time_point wakeUp = Clock::now() + std::chrono::hours(24);
        Strand *strand = nextStrand(wakeUp);
        if (strand == nullptr) {
            m_workChanged.wait_until(lock, wakeUp);
            continue;
        }
        std::function<void()> run = std::exchange(strand->waiting.front().run, {});
        strand->waiting.pop_front();
        strand->running = true;
        strand->skipsRest = strand->skipsRest && !strand->waiting.empty();
        lock.unlock();
        const std::chrono::nanoseconds start = processorTime();
        std::exchange(run, {})();
        const auto rest = (processorTime() - start) * (1 / strand->processorShare - 1);
        lock.lock();

        strand->running = false;
        strand->restEnd = Clock::now() + std::chrono::duration_cast<Clock::duration>(rest);
        std::erase(m_active, strand);
        if (!strand->waiting.empty())
            m_active.push_back(strand);
        if (strand->afterEachTask)
            post(strand->afterEachTask);
        m_workChanged.notify_all();
    }
}

} // namespace alignscope
