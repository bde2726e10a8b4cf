#include "app/common/signal_watcher.h"
#include "app/common/standard_streams.h"
#include "app/gui/jobs/job_pool.h"
#include "app/gui/launch.h"
#include "core/compute/executor.h"
#include "core/compute/processors.h"
#include "core/data/text.h"

#include <QApplication>

#include <iostream>

namespace {

using namespace alignscope;

/// Without a display Qt would abort.
void choosePlatform(const Launch &launch)
{
    for (const char *name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        if (launch.namesPlatform || !qEnvironmentVariableIsEmpty(name))
            return;
    }
    if (!launch.isUnattended())
        throw Error("there is no display to open the window on; alignscope-cli needs none");
    qputenv("QT_QPA_PLATFORM", "offscreen");
}

} // namespace

int main(int argc, char **argv)
{
    guardStandardStreams();
    unpinThread();
    std::stop_source interrupt;
    const SignalWatcher watcher([&interrupt] { interrupt.request_stop(); });
    try {
        const Launch launch = parseLaunch({argv + 1, argv + argc});
        if (!launch.answer.empty()) {
            std::cout << launch.answer;
            return 0;
        }
        choosePlatform(launch);
        const QApplication application(argc, argv);
        QApplication::setDesktopFileName("alignscope");
        Executor executor(launch.threads);
        JobPool pool(executor);
        return runWindows(pool, launch, interrupt.get_token());
    } catch (const std::exception &error) {
        std::cerr << "error: " << displayText(error.what()) << '\n';
        return dynamic_cast<const OptionError *>(&error) != nullptr ? 2 : 1;
    }
}
