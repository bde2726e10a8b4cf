#pragma once

#include "core/io/stored/workspace_file.h"

namespace alignscope {

/// A workspace stores only what the user chose, and before version 3 the rest was chosen by other rules. This gives
/// that side's choices with all that is needed to read its file as then: the data set or the columns of the maps'
/// width, which way round a data set lies, and the labels that the pairs name. If the file cannot be read, the choices
/// stay as they are.
FileChoices choicesAsEarlierRead(const Workspace &workspace, Side side);

} // namespace alignscope
