#pragma once

#include <QPainter>

namespace alignscope {

struct LegendEntry
{
    enum class Mark { Line, DashedLine, Dot, Box, Triangle };

    QString text;
    QColor colour;
    Mark mark = Mark::Line;
};

using Legend = QList<LegendEntry>;

/// Entries run left to right, and wrap.
int legendHeight(const Legend &legend, int width);
void paintLegend(QPainter &painter, const Legend &legend, QPoint topLeft, int width);

} // namespace alignscope
