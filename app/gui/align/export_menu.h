#pragma once

#include "app/gui/jobs/exporter.h"

class QPushButton;

namespace alignscope {

/// The button that offers the current run's exports.
QPushButton *makeExportButton(const Session &session, Exporter &exporter);

/// Of the current run, of which there must be one.
void saveRunReport(const Session &session, Exporter &exporter, const Path &path, bool withLabels);

} // namespace alignscope
