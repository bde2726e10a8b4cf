#include "app/cli/console.h"

#include "core/data/error.h"
#include "core/data/text.h"
#include "core/io/streams/descriptor.h"

#include <sys/stat.h>
#include <unistd.h>

#include <utility>

namespace alignscope::cli {

using namespace std::chrono_literals;

void printResult(std::string_view text)
{
    try {
        Descriptor(STDOUT_FILENO).write(text);
    } catch (const std::system_error &error) {
        if (error.code() == std::errc::broken_pipe)
            throw ReaderGone();
        throw Error("standard output cannot be written: " + error.code().message());
    }
}

void printMessage(std::string_view text)
{
    try {
        Descriptor(STDERR_FILENO).write(text);
    } catch (const std::exception &) {
        return;
    }
}

bool leadsToStandardOutput(const std::string &path)
{
    const std::optional<int> number = descriptorNamed(path);
    struct stat named = {};
    struct stat standard = {};
    return number && fstat(*number, &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0
        && named.st_dev == standard.st_dev && named.st_ino == standard.st_ino;
}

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
            printMessage(concat("warning: ", displayText(message), '\n'));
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
    m_nextLine = now + (m_terminal ? 100ms : 1000ms);
    const std::string line =
        concat(displayText(title), ": ", progressText(fraction, std::chrono::duration<double>(now - m_start).count()));
    printMessage(m_terminal ? "\r\033[K" + line : line + '\n');
    m_lineShown = m_terminal;
}

void Console::clearProgress()
{
    if (std::exchange(m_lineShown, false))
        printMessage("\r\033[K");
}

} // namespace alignscope::cli
