#include "core/compute/executor.h"

#include "core/compute/processors.h"

#include <chrono>
#include <csignal>

namespace alignscope {

struct Executor::Loop
{
    const std::function<void(int)> &work;
    int workers = 0;
    int joined = 1;
    std::atomic<int> helpersInside = 0;
};

Executor::Executor(int threads)
{
    const int wanted = threads > 0 ? threads : usableProcessors();
    m_helpers.reserve(wanted - 1);
    // A new thread inherits the signal mask. oneDNN runs with its stack pointer in the heap, where the frame of a
    // signal handler would overwrite other data.
    sigset_t all;
    sigset_t callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    try {
        while (this->threads() < wanted)
            m_helpers.emplace_back([this] { help(); });
    } catch (const std::system_error &) { // NOLINT(bugprone-empty-catch): fewer threads give the same results.
    }
    pthread_sigmask(SIG_SETMASK, &callers, nullptr);
}

Executor::~Executor()
{
    const std::lock_guard lock(m_mutex);
    m_closing = true;
    m_changed.notify_all();
}

/// Polls before it sleeps: loops follow each other closely, and waking a thread takes longer than many of them.
template <typename Condition>
void Executor::await(Condition holds)
{
    const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(300);
    while (std::chrono::steady_clock::now() < end) {
        if (holds())
            return;
    }
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, holds);
}

void Executor::share(int workers, const std::function<void(int)> &work)
{
    Loop loop{work, workers};
    if (workers > 1) {
        const std::lock_guard lock(m_mutex);
        m_offered.push_back(&loop);
        m_hasOffers = true;
        m_changed.notify_all();
    }
    work(0);
    {
        const std::lock_guard lock(m_mutex);
        withdraw(&loop);
    }
    await([&] { return loop.helpersInside == 0; });
}

void Executor::withdraw(const Loop *loop)
{
    std::erase(m_offered, loop);
    m_hasOffers = !m_offered.empty();
}

void Executor::help()
{
    unpinThread();
    while (!m_closing) {
        await([this] { return m_hasOffers || m_closing; });
        std::unique_lock lock(m_mutex);
        if (m_offered.empty())
            continue;
        Loop &loop = *m_offered.front();
        const int worker = loop.joined++;
        ++loop.helpersInside;
        if (loop.joined == loop.workers)
            withdraw(&loop);
        lock.unlock();
        loop.work(worker);
        lock.lock();
        // One worker that returns has found no work left.
        withdraw(&loop);
        if (--loop.helpersInside == 0)
            m_changed.notify_all();
    }
}

} // namespace alignscope
