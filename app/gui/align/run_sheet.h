#pragma once

#include "app/gui/session/run_history.h"
#include "widgets/tables/sheet_model.h"

namespace alignscope {

/// The history's runs: their results, and the settings in which they differ. The current one stands out.
Sheet runSheet(const RunHistory &history, const RunPtr &current);

} // namespace alignscope
