#pragma once

#include "widgets/plots/palette.h"

#include <QPainter>

#include <vector>

namespace alignscope {

struct LegendEntry
{
    enum class Mark { Line, DashedLine, Dot, Ring, Box, Triangle, Ramp };

    QString text;
    QColor colour;
    Mark mark = Mark::Line;
    std::vector<QColor> ramp = {}; ///< For that mark, which is as wide as a word.
    bool hidden = false; ///< Its points are not drawn, so it is shown faint and struck out.
};

constexpr int legendMarkWidth = 19;

using Legend = QList<LegendEntry>;

/// Entries run left to right, and wrap.
int legendHeight(const Legend &legend, int width);
/// Where each entry is, from the legend's top left corner. The first legendMarkWidth pixels hold its mark.
QList<QRect> legendPlaces(const Legend &legend, int width);
void paintLegend(QPainter &painter, const Legend &legend, QPoint topLeft, int width, const Palette &colours);

} // namespace alignscope
