#pragma once

#include "core/compute/scheduler.h"

#include <chrono>
#include <string>

namespace alignscope::cli {

/// Standard output is a pipe whose reader has had enough, as `head` does. That needs no message.
class ReaderGone : public std::exception
{
};

/// To standard output. Throws Error or ReaderGone, and Cancelled if a stop finds it waiting for its reader.
void printResult(std::string_view text);
/// To standard error. If that fails, the work goes on without.
void printMessage(std::string_view text);

/// Whether the path names a descriptor that writes where standard output does.
bool leadsToStandardOutput(const std::string &path);

/// Progress and warnings, on standard error.
class Console
{
public:
    explicit Console(bool quiet);
    ~Console();
    Console(const Console &) = delete;
    Console &operator=(const Console &) = delete;

    void warn(const std::vector<std::string> &messages);
    const std::vector<std::string> &warnings() const { return m_warnings; }

    /// Runs `work`, and shows under `title` the progress that it reports to its WorkScope.
    template <typename Work>
    auto track(const std::string &title, Work work)
    {
        startClock();
        double reported = 0;
        WorkScope scope(WorkScope::current().stopToken(),
                        [&](double fraction) { progress(title, reported = fraction); });
        scope.onCheckpoint([&] { progress(title, reported); });
        return work();
    }

    /// Begins a piece of work, from which the time left is reckoned.
    void startClock();
    /// On a terminal this rewrites one line; in a log it adds one every second. Quick work shows nothing.
    void progress(const std::string &title, double fraction);
    void clearProgress();

private:
    using Clock = std::chrono::steady_clock;

    bool m_quiet;
    bool m_terminal;
    bool m_lineShown = false;
    Clock::time_point m_start;
    Clock::time_point m_nextLine;
    std::vector<std::string> m_warnings;
};

} // namespace alignscope::cli
