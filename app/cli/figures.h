#pragma once

#include "core/analysis/chart.h"
#include "core/analysis/landscape.h"
#include "core/analysis/layout/atlas.h"
#include "core/workflow/search.h"

/// Figures for the command line, drawn offscreen. The only part of it that uses Qt.
namespace alignscope::cli {

/// Throws Error if a figure could not be written there.
void checkFigureOutput(const Path &path, const std::vector<Path> &inputs);

/// The extension of each path picks its format.
void writeLandscapeFigures(const std::vector<Path> &paths, const Landscape &landscape, double alpha, double trueAngle);

void writeChartFigures(const std::vector<Path> &paths, const std::vector<Chart> &charts);

/// Coloured by side, and shaded by the witness function. `width` is in centimetres.
void writeAtlasFigure(const Path &path, const Search &search, const AtlasPtr &atlas, double width);

} // namespace alignscope::cli
