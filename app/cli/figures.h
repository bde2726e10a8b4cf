#pragma once

#include "core/analysis/chart.h"
#include "core/analysis/landscape.h"

/// Figures for the command line, drawn offscreen. The only part of it that uses Qt.
namespace alignscope::cli {

/// Throws Error if a figure could not be written there.
void checkFigureOutput(const Path &path, const std::vector<Path> &inputs);

/// The extension of each path picks its format.
void writeLandscapeFigures(const std::vector<Path> &paths, const Landscape &landscape, double alpha, double trueAngle);

void writeChartFigures(const std::vector<Path> &paths, const std::vector<Chart> &charts);

} // namespace alignscope::cli
