#pragma once

#include "core/data/matrix.h"

namespace alignscope {

/// Sorts the values within each row, largest first, on the calling thread. They must not be NaN.
void sortEachRow(MatrixSpan rows);

} // namespace alignscope
