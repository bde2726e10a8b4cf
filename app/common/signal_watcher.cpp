#include "app/common/signal_watcher.h"

#include <chrono>
#include <optional>

namespace alignscope {
namespace {

bool isIgnored(int signal)
{
    struct sigaction action = {};
    return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

void endProgramBy(int signal)
{
    std::signal(signal, SIG_DFL);
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, signal);
    pthread_sigmask(SIG_UNBLOCK, &one, nullptr);
    std::raise(signal);
}

} // namespace

SignalWatcher::SignalWatcher(std::function<void()> onStop)
{
    sigemptyset(&m_signals);
    sigaddset(&m_signals, SIGINT);
    sigaddset(&m_signals, SIGTERM);
    // Under nohup the work is meant to outlive the terminal.
    if (!isIgnored(SIGHUP))
        sigaddset(&m_signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &m_signals, nullptr);
    m_thread = std::jthread([this, onStop = std::move(onStop)] { watch(onStop); });
}

SignalWatcher::~SignalWatcher()
{
    m_closing = true;
    pthread_kill(m_thread.native_handle(), SIGINT);
}

void SignalWatcher::watch(const std::function<void()> &onStop)
{
    using Clock = std::chrono::steady_clock;
    // `timeout` and shells signal both the process and its group, so one request can arrive twice.
    constexpr std::chrono::milliseconds sameRequest(100);
    std::optional<Clock::time_point> first;
    for (int signal = 0; sigwait(&m_signals, &signal) == 0 && !m_closing;) {
        if (!first) {
            first = Clock::now();
            m_firstSignal = signal;
            onStop();
        } else if (signal != SIGHUP && Clock::now() - *first > sameRequest) {
            endProgramBy(signal);
        }
    }
}

} // namespace alignscope
