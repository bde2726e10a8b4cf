#pragma once

#include "app/gui/jobs/job_pool.h"

#include <QObject>

#include <stop_token>

namespace alignscope {

/// Runs jobs one after another on a JobPool's threads, so that the GUI thread only draws. Call it on the GUI thread.
class JobQueue : public QObject
{
    Q_OBJECT

public:
    /// A job hands results back by passing this a function, which then runs on the GUI thread unless the job has been
    /// cancelled by then.
    using Reply = std::function<void(std::function<void()>)>;
    /// It runs in a WorkScope, and should capture what it needs by value. What it or a reply throws becomes failed().
    using Job = std::function<void(const Reply &)>;

    enum class Pace {
        Full, ///< With the pool's executor.
        Throttled, ///< On one core, and resting between jobs so as to take only a little from a run.
    };

    JobQueue(JobPool &pool, Lane lane, Pace pace = Pace::Full, QObject *parent = nullptr);
    /// Cancels, and waits for the running job to notice.
    ~JobQueue() override;

    /// For what the user asked for: it runs after the jobs before it, and only cancel() or restart() drops it.
    void enqueue(Job job);
    /// For a view: the next such call drops it if it has not begun by then.
    void enqueueLatest(Job job);
    /// Cancels all that is under way, and runs this without a rest.
    void restart(Job job);
    /// Drops the waiting jobs, asks the running one to stop, and discards its replies.
    void cancel();
    /// The next job does not wait out a rest.
    void skipRest();

    /// True until the last job's replies have been delivered.
    bool isBusy() const { return m_unfinished > 0; }
    /// Blocks until it is not busy. Meanwhile the replies of all the pool's queues are delivered, but no events.
    void wait();

Q_SIGNALS:
    void progressed(double fraction);
    void failed(const QString &message);
    /// A job has ended, and none is left.
    void becameIdle();

private:
    void submit(Job job, bool droppable);
    void perform(const Job &job, const std::stop_token &stop);

    JobPool &m_pool;
    const Pace m_pace;
    size_t m_unfinished = 0;
    std::stop_source m_cancelled; ///< Replaced after each cancel().
    std::stop_source m_destroyed;
    JobPool::Strand m_strand;
};

/// Calls `work`. Returns what it threw as a message for the user, or else an empty string. Cancelled is passed on.
QString failureOf(const std::function<void()> &work);

} // namespace alignscope
