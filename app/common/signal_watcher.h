#pragma once

#include <atomic>
#include <csignal>
#include <functional>
#include <thread>

namespace alignscope {

/// Turns SIGINT, SIGTERM and SIGHUP into a call on a thread of its own. Make it before any other thread starts.
///
/// No handler is installed: the signals are blocked in the calling thread, and so in all that it starts. oneDNN runs
/// with its stack pointer in the heap, where a handler's frame would overwrite other data.
class SignalWatcher
{
public:
    /// The first signal calls `onStop`, which should ask the work to stop and save. A later SIGINT or SIGTERM ends the
    /// program at once.
    explicit SignalWatcher(std::function<void()> onStop);
    ~SignalWatcher();
    SignalWatcher(const SignalWatcher &) = delete;
    SignalWatcher &operator=(const SignalWatcher &) = delete;

    /// The one that called `onStop`, or 0.
    int firstSignal() const { return m_firstSignal; }

private:
    void watch(const std::function<void()> &onStop);

    sigset_t m_signals{};
    std::atomic<bool> m_closing = false;
    std::atomic<int> m_firstSignal = 0;
    std::jthread m_thread;
};

} // namespace alignscope
