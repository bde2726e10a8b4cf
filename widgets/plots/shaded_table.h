#pragma once

#include "core/analysis/chart.h"
#include "widgets/plots/palette.h"

#include <QRect>

class QPainter;

namespace alignscope {

/// Draws a tabular Chart: its numbers, on cells that are the darker the higher.
void paintShadedTable(QPainter &painter, const Chart &chart, const QRect &area, const Palette &colours);

} // namespace alignscope
