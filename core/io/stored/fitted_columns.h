#pragma once

#include "core/io/stored/dataset_files.h"

namespace alignscope {

/// A workspace stores only the columns that the user chose, and another release may choose the others differently. This
/// gives that side's choices, with the columns or the data set of the maps' `width` named if they are no longer those
/// that the file is read by. If the file has none such, or cannot be read, the choices stay as they are.
FileChoices choicesOfWidth(const DatasetFiles &files, Side side, Index width);

} // namespace alignscope
