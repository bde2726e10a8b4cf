#include "app/python/engine/call.h"

#include "app/python/engine/values.h"
#include "core/compute/executor.h"
#include "core/compute/processors.h"
#include "core/data/text.h"
#include "core/model/options.h"

#include <cxxabi.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

namespace alignscope::python {
namespace {

using namespace std::chrono_literals;

/// What all calls share. It is never destroyed, since a daemon thread may outlive the static objects.
struct Process
{
    std::map<int, Executor> executors; ///< By the threads that were asked for. The GIL guards it.
    bool lostHelpers = false;
    std::stop_source exiting;
    std::atomic<int> working = 0;
};

Process *&process()
{
    static auto *shared = new Process;
    return shared;
}

/// A thread that has not called omp_set_num_threads(), as PyTorch does on the caller's, still has the default.
int defaultThreads()
{
    int threads = 1;
    std::thread([&] { threads = usableProcessors(); }).join();
    return threads;
}

Executor *executorFor(const std::string &threads)
{
    static const OptionSpec option = OptionSpec::integer("threads", {}, {}, 1, 1024, {});
    const OptionValue value = option.checked(threads);
    const int asked = std::holds_alternative<Auto>(value) ? 0 : static_cast<int>(std::get<std::int64_t>(value));
    if (process()->lostHelpers || asked == 1)
        return nullptr;
    std::map<int, Executor> &executors = process()->executors;
    if (!executors.contains(asked))
        executors.try_emplace(asked, asked > 0 ? asked : defaultThreads());
    return &executors.at(asked);
}

/// Before Python 3.14, a daemon thread that takes the GIL while the interpreter exits is unwound, which C++ code cannot
/// survive. Like later versions, this holds it until the process is gone.
void hangIfExiting(const std::function<void()> &takesTheGil)
{
    try {
        takesTheGil();
    } catch (const abi::__forced_unwind &) {
        while (true)
            pause();
    }
}

class WithoutGil
{
public:
    WithoutGil() = default;
    ~WithoutGil()
    {
        hangIfExiting([this] { PyEval_RestoreThread(m_state); });
    }
    WithoutGil(const WithoutGil &) = delete;
    WithoutGil &operator=(const WithoutGil &) = delete;

private:
    PyThreadState *m_state = PyEval_SaveThread();
};

/// Threads that start meanwhile inherit the mask.
class WithoutSignals
{
public:
    WithoutSignals()
    {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &m_before);
    }
    ~WithoutSignals() { pthread_sigmask(SIG_SETMASK, &m_before, nullptr); }
    WithoutSignals(const WithoutSignals &) = delete;
    WithoutSignals &operator=(const WithoutSignals &) = delete;

private:
    sigset_t m_before = {};
};

/// Keeps the process from destroying static objects under the work.
class Working
{
public:
    Working() { ++m_process.working; }
    ~Working() { --m_process.working; }
    Working(const Working &) = delete;
    Working &operator=(const Working &) = delete;

private:
    Process &m_process = *process();
};

} // namespace

Call::Call(const std::string &threads, nb::object warn, nb::object progress)
    : m_executor(executorFor(threads)), m_warn(std::move(warn)), m_showProgress(std::move(progress))
{
}

void Call::run(const std::string &title, double operations, const std::function<void()> &body)
{
    // A tenth of a second on a slow core.
    if (operations > 2e9) {
        run(title, body);
        return;
    }
    const WithoutGil released;
    const Working working;
    const WithoutSignals blocked;
    const WorkScope scope(m_executor, process()->exiting.get_token());
    scope.checkpoint();
    body();
}

void Call::run(const std::string &title, const std::function<void()> &body)
{
    m_done = false;
    m_running = true;
    setProgress(title, 0);
    std::thread worker;
    {
        const WithoutSignals blocked;
        worker = std::thread([&] { work(title, body); });
    }
    std::exception_ptr raised;
    try {
        hangIfExiting([this] { serveUntilDone(); });
    } catch (...) {
        raised = std::current_exception();
        requestStop();
    }
    {
        const WithoutGil released;
        worker.join();
    }
    m_running = false;
    if (raised || m_failure)
        std::rethrow_exception(raised ? raised : m_failure);
}

void Call::work(const std::string &title, const std::function<void()> &body)
{
    const Working working;
    std::exception_ptr failure;
    try {
        unpinThread();
        const std::stop_callback onExit(process()->exiting.get_token(), [this] { requestStop(); });
        const WorkScope scope(m_executor, m_stop.get_token(), [&](double fraction) { setProgress(title, fraction); });
        scope.checkpoint();
        body();
    } catch (...) {
        failure = std::current_exception();
    }
    const std::lock_guard lock(m_mutex);
    m_failure = failure;
    m_done = true;
    m_changed.notify_all();
}

void Call::serveUntilDone()
{
    const auto start = std::chrono::steady_clock::now();
    auto nextLine = start;
    while (true) {
        const std::function<void()> *task = nullptr;
        std::string title;
        double fraction = 0;
        {
            const WithoutGil released;
            std::unique_lock lock(m_mutex);
            m_changed.wait_for(lock, 50ms, [this] { return m_done || m_task != nullptr; });
            if (m_done)
                return;
            task = m_task;
            title = m_title;
            fraction = m_fraction;
        }
        if (PyErr_CheckSignals() != 0)
            throw nb::python_error();
        if (const auto now = std::chrono::steady_clock::now(); !m_showProgress.is_none() && now >= nextLine) {
            nextLine = now + 200ms;
            m_showProgress(textOf(displayText(title)),
                           progressText(fraction, std::chrono::duration<double>(now - start).count()));
        }
        if (task != nullptr) {
            (*task)();
            const std::lock_guard lock(m_mutex);
            m_task = nullptr;
            m_changed.notify_all();
        }
    }
}

void Call::onCaller(const std::function<void()> &task)
{
    std::unique_lock lock(m_mutex);
    if (m_stop.stop_requested())
        return;
    m_task = &task;
    m_changed.notify_all();
    m_changed.wait(lock, m_stop.get_token(), [this] { return m_task == nullptr; });
    m_task = nullptr;
}

void Call::warn(const std::vector<std::string> &messages)
{
    const auto warnAll = [&] {
        for (const std::string &message : messages)
            m_warn(displayText(message));
    };
    if (!messages.empty())
        m_running ? onCaller(warnAll) : warnAll();
}

void Call::setProgress(const std::string &title, double fraction)
{
    const std::lock_guard lock(m_mutex);
    m_title = title;
    m_fraction = fraction;
}

void prepareForForkAndExit()
{
    // A child has none of oneTBB's threads, but all of their locks as they were. So it keeps away from oneTBB.
    pthread_atfork(nullptr, nullptr, [] {
        const bool lost = process()->lostHelpers || !process()->executors.empty();
        process() = new Process;
        process()->lostHelpers = lost;
    });
    Py_AtExit([] {
        process()->exiting.request_stop();
        while (process()->working > 0)
            std::this_thread::sleep_for(1ms);
    });
}

} // namespace alignscope::python
