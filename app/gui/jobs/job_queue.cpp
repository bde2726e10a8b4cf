#include "app/gui/jobs/job_queue.h"

#include "widgets/plots/theme.h"

#include <sys/resource.h>
#include <unistd.h>

#include <ctime>

namespace alignscope {
namespace {

using Clock = std::chrono::steady_clock;
/// Of one core, for each of the three live views: the clouds, the scores and the inspector.
constexpr double liveShare = 0.05;

/// What the calling thread has used. Time that it spent waiting for a core took nothing from the run.
std::chrono::nanoseconds processorTime()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

} // namespace

Worker::Worker(Pace pace, QObject *parent)
    : QObject(parent), m_pace(pace), m_thread([this](const std::stop_token &closing) { serve(closing); })
{
}

Worker::~Worker()
{
    cancel();
}

void Worker::enqueue(Job job)
{
    ++m_unfinished;
    const std::lock_guard lock(m_mutex);
    m_waiting.push_back({std::move(job), m_stop.get_token(), WorkScope::current().executor()});
    m_wake.notify_one();
}

void Worker::offer(Job job)
{
    dropWaiting();
    enqueue(std::move(job));
}

void Worker::replace(Job job)
{
    cancel();
    hurry();
    enqueue(std::move(job));
}

void Worker::cancel()
{
    dropWaiting();
    std::exchange(m_stop, {}).request_stop();
}

void Worker::hurry()
{
    const std::lock_guard lock(m_mutex);
    m_hurried = true;
    m_wake.notify_one();
}

void Worker::dropWaiting()
{
    const std::lock_guard lock(m_mutex);
    m_unfinished -= static_cast<int>(m_waiting.size());
    m_waiting.clear();
}

void Worker::serve(const std::stop_token &closing)
{
    // With every core at work, the GUI thread still comes first. The engine's helper threads inherit this.
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + 3);
    std::unique_lock lock(m_mutex);
    while (m_wake.wait(lock, closing, [this] { return !m_waiting.empty(); })) {
        const std::chrono::nanoseconds start = processorTime();
        {
            const Task task = std::move(m_waiting.front());
            m_waiting.pop_front();
            m_hurried = m_hurried && !m_waiting.empty();
            lock.unlock();
            perform(task);
        }
        QMetaObject::invokeMethod(this, [this] { --m_unfinished; });
        lock.lock();
        if (m_pace == Pace::Live)
            m_wake.wait_for(lock, closing, (processorTime() - start) * (1 / liveShare - 1),
                            [this] { return m_hurried; });
    }
}

void Worker::perform(const Task &task)
{
    const Reply reply = [this, stop = task.stop](std::function<void()> deliver) {
        QMetaObject::invokeMethod(this, [stop, deliver = std::move(deliver)] {
            if (!stop.stop_requested())
                deliver();
        });
    };
    const auto fail = [&](const QString &message) { reply([this, message] { Q_EMIT failed(message); }); };
    Clock::time_point nextReport;
    const WorkScope scope(m_pace == Pace::Live ? nullptr : task.executor, task.stop, [&](double fraction) {
        if (Clock::now() >= nextReport) {
            nextReport = Clock::now() + std::chrono::milliseconds(50);
            reply([this, fraction] { Q_EMIT progressed(fraction); });
        }
    });
    try {
        task.job(reply);
    } catch (const Cancelled &) {
        // Whoever cancelled it expects nothing more.
        return;
    } catch (const std::bad_alloc &) {
        fail("There is not enough memory for this.");
    } catch (const std::exception &error) {
        fail(theme::plain(error.what()));
    }
}

} // namespace alignscope
