#pragma once

#include "widgets/plots/palette.h"

#include <QPainter>

#include <vector>

namespace alignscope {

struct LegendEntry
{
    enum class Mark { Line, DashedLine, Dot, Box, Triangle, Ramp };

    QString text;
    QColor colour;
    Mark mark = Mark::Line;
    std::vector<QColor> ramp = {}; ///< For that mark, which is as wide as a word.
};

using Legend = QList<LegendEntry>;

/// Entries run left to right, and wrap.
int legendHeight(const Legend &legend, int width);
void paintLegend(QPainter &painter, const Legend &legend, QPoint topLeft, int width, const Palette &colours);

} // namespace alignscope
