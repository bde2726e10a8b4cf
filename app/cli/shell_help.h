#pragma once

#include "app/cli/command.h"

namespace alignscope::cli {

/// What is installed for the shell, made from the commands' descriptions.

/// "alignscope-cli fit SOURCE TARGET -o FILE".
std::string synopsis(const Command &command);

std::string manPage();
std::string bashCompletions();

} // namespace alignscope::cli
