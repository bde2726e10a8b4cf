#pragma once

#include "app/gui/jobs/exporter.h"

class QPushButton;

namespace alignscope {

/// The button that offers the current run's exports.
QPushButton *makeExportButton(const Session &session, Exporter &exporter, const std::function<void()> &saveReplay);

/// These two are of the current run, of which there must be one.
void askAndSaveAlignedData(const Session &session, Exporter &exporter, QWidget &parent);
void saveRunReport(const Session &session, Exporter &exporter, const Path &path, bool withLabels);

} // namespace alignscope
