#pragma once

#include "tests/support/support.h"

#include <QProcess>

namespace alignscope::test {

/// What the command prints when sh runs it in that folder, with our programs in the path.
inline std::string shellOutput(const QString &command, const Path &folder = ".")
{
    QProcess shell;
    // With one, Qt forks, and does not share its memory with the child, which would crash ThreadSanitizer.
    shell.setChildProcessModifier([] { });
    shell.setWorkingDirectory(folder.c_str());
    shell.start("sh", {"-c", "PATH=\"$0:$PATH\"; " + command, (programPath().parent_path() / "../bin").c_str()});
    shell.waitForFinished(-1);
    return shell.readAllStandardOutput().toStdString();
}

} // namespace alignscope::test
