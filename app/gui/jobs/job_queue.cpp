#include "app/gui/jobs/job_queue.h"

#include "core/compute/scheduler.h"
#include "widgets/common/user_text.h"

#include <utility>

namespace alignscope {
namespace {

/// Of one core, for each of the views that follow a run: the clouds, the scores and the inspector.
constexpr double throttledShare = 0.05;

} // namespace

QString failureOf(const std::function<void()> &work)
{
    try {
        work();
        return {};
    } catch (const Cancelled &) {
        throw;
    } catch (const std::bad_alloc &) {
        return "There is not enough memory for this.";
    } catch (const std::exception &error) {
        return plainText(error.what());
    }
}

JobQueue::JobQueue(JobPool &pool, Lane lane, Pace pace, QObject *parent)
    : QObject(parent), m_pool(pool), m_pace(pace), m_strand{lane, pace == Pace::Throttled ? throttledShare : 1}
{
    m_strand.afterEachTask = [this, destroyed = m_destroyed.get_token()] {
        if (!destroyed.stop_requested() && --m_unfinished == 0)
            Q_EMIT becameIdle();
    };
}

JobQueue::~JobQueue()
{
    m_destroyed.request_stop();
    cancel();
    m_pool.awaitRunningTask(m_strand);
}

void JobQueue::submit(Job job, bool droppable)
{
    ++m_unfinished;
    m_pool.submit(m_strand,
                  {[this, job = std::move(job), stop = m_cancelled.get_token()] { perform(job, stop); }, droppable});
}

void JobQueue::enqueue(Job job)
{
    submit(std::move(job), false);
}

void JobQueue::enqueueLatest(Job job)
{
    m_unfinished -= m_pool.drop(m_strand, true);
    submit(std::move(job), true);
}

void JobQueue::restart(Job job)
{
    cancel();
    skipRest();
    enqueue(std::move(job));
}

void JobQueue::cancel()
{
    m_unfinished -= m_pool.drop(m_strand, false);
    std::exchange(m_cancelled, {}).request_stop();
}

void JobQueue::skipRest()
{
    m_pool.skipRest(m_strand);
}

void JobQueue::wait()
{
    while (isBusy())
        m_pool.awaitPostedCalls();
}

void JobQueue::perform(const Job &job, const std::stop_token &stop)
{
    const Reply reply = [this, stop](std::function<void()> deliver) {
        m_pool.postToGuiThread([this, stop, deliver = std::move(deliver)] {
            if (stop.stop_requested())
                return;
            if (const QString failure = failureOf(deliver); !failure.isEmpty() && !stop.stop_requested())
                Q_EMIT failed(failure);
        });
    };
    JobPool::Clock::time_point nextReport;
    const WorkScope scope(m_pace == Pace::Full ? &m_pool.executor() : nullptr, stop, [&](double fraction) {
        if (JobPool::Clock::now() >= nextReport) {
            nextReport = JobPool::Clock::now() + std::chrono::milliseconds(50);
            reply([this, fraction] { Q_EMIT progressed(fraction); });
        }
    });
    try {
        if (const QString failure = failureOf([&] { job(reply); }); !failure.isEmpty())
            reply([this, failure] { Q_EMIT failed(failure); });
    } catch (const Cancelled &) {
        // Whoever cancelled it expects nothing more.
        return;
    }
}

} // namespace alignscope
