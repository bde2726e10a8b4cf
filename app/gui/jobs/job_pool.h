#pragma once

#include <QSocketNotifier>

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace alignscope {

class Executor;

/// Each lane may keep a fixed number of threads busy, so work in one lane never waits for work in another.
enum class Lane {
    Run, ///< Training, which may last hours or be paused. Each such job gets a thread.
    Files, ///< Loading, previews and exports. Two at a time.
    Autosave, ///< One at a time.
    Analysis, ///< What views compute about a map. Two at a time.
    Interactive, ///< Short jobs that the user waits for: drawing, projecting, searching. Two at a time.
};

/// The few threads on which all JobQueues run their jobs. A thread is started only when a job finds none free.
///
/// Make it on the GUI thread, and destroy it after its queues. Threads meet through the standard library and an eventfd
/// only, so ThreadSanitizer sees all their synchronisation.
class JobPool
{
public:
    /// The executor must outlive the pool.
    explicit JobPool(Executor &executor);
    ~JobPool();
    JobPool(const JobPool &) = delete;
    JobPool &operator=(const JobPool &) = delete;

    Executor &executor() const { return m_executor; }
    /// How many threads it has started so far.
    size_t threadsStarted() const;

    /// May be called on any thread. The event loop makes such calls in the order in which they were posted.
    void postToGuiThread(std::function<void()> call);

    /// As std::make_shared, for a value so large that freeing it would hold up the GUI thread: a job deletes it. May be
    /// called on any thread, and the value may outlive the pool.
    template <typename Value, typename... Arguments>
    std::shared_ptr<Value> makeDeletedInBackground(Arguments &&...arguments)
    {
        return {new Value(std::forward<Arguments>(arguments)...),
                [link = m_link](Value *value) { link->deleteInJob(std::shared_ptr<const Value>(value)); }};
    }

private:
    friend class JobQueue;
    using Clock = std::chrono::steady_clock;

    struct Task
    {
        std::function<void()> run;
        bool droppable = false;
    };

    /// Tasks that run one after another. The pool's mutex guards all but the first three members, which never change.
    struct Strand
    {
        Lane lane;
        double processorShare = 1; ///< Of one core. Below 1 it rests after each task.
        std::function<void()> afterEachTask = {}; ///< Posted to the GUI thread.
        std::deque<Task> waiting = {};
        bool running = false;
        bool skipsRest = false;
        Clock::time_point restEnd = {};
    };

    /// What values keep of the pool.
    struct Link
    {
        std::mutex mutex;
        JobPool *pool = nullptr; ///< Null once it is gone.

        void deleteInJob(std::shared_ptr<const void> value);
    };

    void submit(Strand &strand, Task task);
    /// Returns how many waiting tasks it dropped.
    size_t drop(Strand &strand, bool droppableOnly);
    void skipRest(Strand &strand);
    void awaitRunningTask(const Strand &strand);
    /// Blocks until something has been posted, and makes those calls.
    void awaitPostedCalls();

    void makePostedCalls();
    void serve();
    /// The mutex must be held for these three.
    void post(std::function<void()> call);
    size_t threadsNeeded() const;
    Strand *nextStrand(Clock::time_point &wakeUp) const;

    Executor &m_executor;
    std::shared_ptr<Link> m_link = std::make_shared<Link>();
    QSocketNotifier m_postNotifier; ///< On an eventfd.
    const int m_postEvent;

    mutable std::mutex m_mutex;
    std::condition_variable m_workChanged;
    std::condition_variable m_posted;
    std::vector<Strand *> m_active; ///< Those with a running or a waiting task, the longest wait first.
    std::deque<std::function<void()>> m_postedCalls;
    Strand m_deletions{Lane::Interactive};
    bool m_closing = false;
    std::vector<std::thread> m_threads;
};

} // namespace alignscope
