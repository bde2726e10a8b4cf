#include "app/cli/console.h"

#include "core/data/text.h"

#include <unistd.h>

#include <iostream>
#include <utility>

namespace alignscope::cli {

using namespace std::chrono_literals;

Console::Console(bool quiet) : m_quiet(quiet), m_terminal(isatty(STDERR_FILENO) != 0) { }

Console::~Console()
{
    clearProgress();
}

void Console::warn(const std::vector<std::string> &messages)
{
    for (const std::string &message : messages) {
        m_warnings.push_back(message);
        clearProgress();
        if (!m_quiet)
            std::cerr << "warning: " << displayText(message) << '\n';
    }
}

void Console::startClock()
{
    clearProgress();
    m_start = Clock::now();
    m_nextLine = m_start + 500ms;
}

void Console::progress(const std::string &title, double fraction)
{
    const Clock::time_point now = Clock::now();
    if (m_quiet || now < m_nextLine)
        return;
    m_nextLine = now + (m_terminal ? 100ms : 2000ms);
    const std::string line =
        concat(displayText(title), ": ", progressText(fraction, std::chrono::duration<double>(now - m_start).count()));
    std::cerr << (m_terminal ? "\r\033[K" + line : line + '\n');
    m_lineShown = m_terminal;
}

void Console::clearProgress()
{
    if (std::exchange(m_lineShown, false))
        std::cerr << "\r\033[K";
}

} // namespace alignscope::cli
