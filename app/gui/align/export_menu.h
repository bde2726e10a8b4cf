#pragma once

#include "app/gui/jobs/exporter.h"

class QPushButton;

namespace alignscope {

/// The button that offers the current run's exports.
QPushButton *makeExportButton(const Session &session, Exporter &exporter);

} // namespace alignscope
