#include "app/cli/command.h"

#include <csignal>
#include <optional>

namespace {

std::optional<std::stop_source> interruption;

/// The first signal asks the work to stop, so that it can clean up or save. The second ends the program.
void onInterrupt(int /*signal*/)
{
    // With no stop callback registered, this is one lock-free operation, and safe in a handler.
    interruption->request_stop();
}

} // namespace

int main(int argc, char **argv)
{
    interruption.emplace();
    // Without SA_RESTART, so that a read from the terminal ends too.
    struct sigaction action = {};
    action.sa_handler = onInterrupt;
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    // Going past a file size limit is then a failed write, with a message.
    std::signal(SIGXFSZ, SIG_IGN);
    const alignscope::WorkScope scope(interruption->get_token());
    return alignscope::cli::runCommandLine(argc, argv);
}
