#pragma once

#include "core/workflow/repeat_command.h"
#include "tests/support/support.h"

#include <cstdio>

namespace alignscope::test {

/// What the command prints when sh runs it in that folder, with our programs in the path. The way in which QProcess
/// starts a child crashes ThreadSanitizer.
inline std::string shellOutput(const QString &command, const Path &folder = ".")
{
    const std::string script = concat("PATH=", pathWord(programPath().parent_path() / "../bin"), ":$PATH; cd ",
                                      pathWord(folder), " && ", command.toStdString());
    // NOLINTNEXTLINE(bugprone-command-processor,cert-env33-c): the shell is what is tested.
    std::FILE *shell = popen(script.c_str(), "r");
    if (shell == nullptr)
        throw Error("sh did not start");
    std::string output;
    for (int byte = 0; (byte = std::fgetc(shell)) != EOF;)
        output += static_cast<char>(byte);
    pclose(shell);
    return output;
}

} // namespace alignscope::test
