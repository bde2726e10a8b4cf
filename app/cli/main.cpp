#include "app/cli/command.h"
#include "app/common/signal_watcher.h"
#include "app/common/standard_streams.h"
#include "core/compute/processors.h"

int main(int argc, char **argv)
{
    using namespace alignscope;
    guardStandardStreams();
    unpinThread();
    std::stop_source interruption;
    const SignalWatcher watcher([&] { interruption.request_stop(); });
    const WorkScope scope(interruption.get_token());
    return cli::runCommandLine(argc, argv, [&] { return watcher.firstSignal(); });
}
