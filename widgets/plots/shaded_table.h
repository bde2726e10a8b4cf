#pragma once

#include "core/analysis/chart.h"

#include <QRect>

class QPainter;

namespace alignscope {

/// Draws a tabular Chart: its numbers, on cells that are the darker the higher.
void paintShadedTable(QPainter &painter, const Chart &chart, const QRect &area);

} // namespace alignscope
