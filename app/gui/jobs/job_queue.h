#pragma once

#include "core/compute/scheduler.h"

#include <QObject>
#include <QThreadPool>

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

namespace alignscope {

/// A thread that does one job at a time, so that the GUI thread only draws. Call it from the GUI thread.
class Worker : public QObject
{
    Q_OBJECT

public:
    /// A job hands results back by passing this a function, which then runs on the GUI thread unless the job has been
    /// cancelled by then.
    using Reply = std::function<void(std::function<void()>)>;
    /// It runs in a WorkScope, and should capture what it needs by value.
    using Job = std::function<void(const Reply &)>;

    enum class Pace {
        Full, ///< On all cores.
        Live, ///< On one core, and resting between jobs so as to take only a little from a run.
    };

    explicit Worker(Pace pace = Pace::Full, QObject *parent = nullptr);
    /// Cancels, and waits for the running job to notice.
    ~Worker() override;

    /// After the jobs before it.
    void enqueue(Job job);
    /// After the running job, in place of any that still wait.
    void offer(Job job);
    /// At once: the running job is cancelled too.
    void replace(Job job);
    void cancel();
    /// The next job does not wait out a rest.
    void hurry();

    /// Until the last job's replies have been delivered.
    bool isBusy() const { return m_unfinished > 0; }

Q_SIGNALS:
    void progressed(double fraction);
    void failed(const QString &message);

private:
    struct Task
    {
        Job job;
        std::stop_token stop;
        Executor *executor;
    };

    void serve(const std::stop_token &closing);
    void perform(const Task &task);
    void dropWaiting();

    Pace m_pace;
    int m_unfinished = 0;
    std::stop_source m_stop;

    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    std::deque<Task> m_waiting;
    bool m_hurried = false;
    std::jthread m_thread;
};

/// For values so large that freeing them would hold up the GUI thread: whoever lets go last, another thread does it.
template <typename Value, typename... Arguments>
std::shared_ptr<Value> makeBulky(Arguments &&...arguments)
{
    return {new Value(std::forward<Arguments>(arguments)...),
            [](Value *value) { QThreadPool::globalInstance()->start([value] { delete value; }); }};
}

} // namespace alignscope
