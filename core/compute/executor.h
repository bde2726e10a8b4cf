#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace alignscope {

/// The helper threads that share the engine's loops with the thread that calls it. A program makes one, and lends it to
/// its work through a WorkScope. Any number of threads may use it at once, and loops may nest.
///
/// A loop never waits for a helper to turn up: the caller begins at once, and helpers join while there is work left.
/// Helpers handle no signals.
class Executor
{
public:
    /// `threads` counts the caller. With 0 it is usableProcessors().
    explicit Executor(int threads = 0);
    ~Executor();
    Executor(const Executor &) = delete;
    Executor &operator=(const Executor &) = delete;

    int threads() const { return static_cast<int>(m_helpers.size()) + 1; }

    /// Calls work(0) on this thread, and work(1) to work(workers − 1) on those helpers that are free to begin before
    /// any of these calls returns. Returns when all of them have. `work` must not throw.
    void share(int workers, const std::function<void(int worker)> &work);

private:
    struct Loop;

    void help();
    void withdraw(const Loop *loop);
    template <typename Condition>
    void await(Condition holds);

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::vector<Loop *> m_offered; ///< The loops that have room for another helper.
    std::atomic<bool> m_hasOffers = false; ///< Lets helpers poll that list without the mutex.
    std::atomic<bool> m_closing = false;
    std::vector<std::jthread> m_helpers;
};

} // namespace alignscope
