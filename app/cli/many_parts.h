#pragma once

#include "app/cli/command.h"

/// The forms of `dictionary` and `drift` for three or more parts of a join.
namespace alignscope::cli {

/// Adds the positional argument MORE, for the files after SOURCE and TARGET.
void addMoreParts(Command &command, const std::string &help);

Report runWideDictionary(const Invocation &call);
Report runPaths(const Invocation &call);

} // namespace alignscope::cli
