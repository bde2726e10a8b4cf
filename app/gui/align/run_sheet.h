#pragma once

#include "app/gui/session/run_history.h"
#include "widgets/tables/sheet_model.h"

namespace alignscope {

/// The shelf's runs: their results, and the settings in which they differ. The current one stands out.
Sheet runSheet(const RunShelf &shelf, const RunPtr &current);

} // namespace alignscope
