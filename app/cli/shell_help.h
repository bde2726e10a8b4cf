#pragma once

#include "app/cli/command.h"

namespace alignscope::cli {

/// What is installed for the shell, made from the commands' descriptions.

std::string manPage();
std::string bashCompletions();

} // namespace alignscope::cli
