#include "app/cli/command.h"
#include "app/common/signal_watcher.h"
#include "core/compute/processors.h"

int main(int argc, char **argv)
{
    using namespace alignscope;
    unpinThread();
    std::stop_source interruption;
    const SignalWatcher watcher([&] { interruption.request_stop(); });
    // Going past a file size limit is then a failed write, with a message.
    std::signal(SIGXFSZ, SIG_IGN);
    const WorkScope scope(interruption.get_token());
    return cli::runCommandLine(argc, argv);
}
