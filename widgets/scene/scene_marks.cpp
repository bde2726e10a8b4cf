// What a CloudScene paints besides points and labels: the marked rows, the axes and the caption.

#include "widgets/scene/scene.h"

#include "widgets/plots/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace alignscope {
namespace {

constexpr int captionFlags = static_cast<int>(Qt::AlignLeft | Qt::AlignVCenter) | Qt::TextWordWrap;

QFont captionFont(bool warns)
{
    return theme::font(12, warns ? QFont::DemiBold : QFont::Normal);
}

/// With a ring around its end.
void paintArrow(QPainter &painter, const QLineF &line, const Palette &colours)
{
    constexpr double ring = 5;
    const QPointF along = (line.p2() - line.p1()) / std::max(line.length(), 1e-6);
    const QPointF across(-along.y(), along.x());
    const QPointF tip = line.p2() - (ring + 1) * along;
    for (const QPen &pen : {QPen(colours.paper, 5), QPen(theme::marker, 2)}) {
        painter.setPen(pen);
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(line.p2(), ring, ring);
        if (line.length() < 4 * ring)
            continue;
        painter.drawLine(line.p1(), tip - 4 * along);
        painter.setBrush(pen.color());
        painter.drawPolygon(QPolygonF({tip - along, tip - 9 * along + 3.5 * across, tip - 9 * along - 3.5 * across}));
    }
}

} // namespace

void CloudScene::paintMarks(QPainter &painter, const Pane &pane, const LineLayer &links) const
{
    for (const QLineF &line : links.lines) {
        for (const QPointF end : {line.p1(), line.p2()})
            painter.fillRect(QRectF(pane.area.topLeft() + end - QPointF(1.5, 1.5), QSizeF(3, 3)), links.colour);
    }
    const std::optional<QPointF> focus = selection && selection->focus ? pane.pixelOf(*selection->focus) : std::nullopt;
    if (!focus)
        return;
    if (const auto end = selection->movedTo ? pane.pixelOf(*selection->movedTo) : std::nullopt)
        paintArrow(painter, {*focus, *end}, colours());
    painter.setPen(QPen(colours().paper, 2));
    painter.setBrush(theme::marker);
    painter.drawEllipse(*focus, 6, 6);
}

int CloudScene::captionHeight(int width) const
{
    const QRect room(0, 0, width - 2 * indent, 200);
    return caption.isEmpty()
        ? 0
        : QFontMetrics(captionFont(captionWarns)).boundingRect(room, captionFlags, caption).height() + 8;
}

void CloudScene::paintCaption(QPainter &painter, QSize size) const
{
    const int height = captionHeight(size.width());
    const QRect strip(0, size.height() - height, size.width(), height);
    if (captionWarns)
        painter.fillRect(strip, theme::withAlpha(theme::vermilion, 0.2));
    painter.setFont(captionFont(captionWarns));
    painter.setPen(captionWarns ? colours().ink : colours().mutedInk);
    painter.drawText(strip.adjusted(indent, 0, -indent, 0), captionFlags, caption);
}

void CloudScene::paintAxes(QPainter &painter, const Pane &pane) const
{
    // Arms of one round length: the directions, and a scale bar.
    const double pixels = pane.camera.pixelsPerUnit();
    const double longest = is3d ? 36 : 60;
    const double power = std::pow(10.0, std::floor(std::log10(longest / pixels)));
    const double length = is3d ? longest / pixels
                               : power
            * (5 * power * pixels <= longest       ? 5
                   : 2 * power * pixels <= longest ? 2
                                                   : 1);
    const QPointF corner = pane.area.bottomLeft() + (is3d ? QPointF(62, -50) : QPointF(14, -12));
    if (pane.camera.zoomLevel() > 1.5)
        painter.fillRect(QRectF(pane.area.bottomLeft(), QSizeF(is3d ? 132 : 112, is3d ? -104 : -92)).normalized(),
                         theme::withAlpha(colours().paper, 0.8));
    painter.setPen(QPen(colours().mutedInk, 1));
    painter.setFont(theme::font(11));
    for (Index axis = 0; axis < (is3d ? 3 : 2); ++axis) {
        const QPointF direction(pane.turn(0, axis), -pane.turn(1, axis));
        const QPointF tip = corner + length * pixels * direction;
        painter.drawLine(corner, tip);
        const QPointF centre = tip + QPointF(17 * direction.x() + (is3d || axis == 0 ? 0 : 8), 9 * direction.y());
        painter.drawText(QRectF(centre - QPointF(30, 8), QSizeF(60, 16)), Qt::AlignCenter,
                         QString("PC %1").arg(components[axis] + 1));
    }
    if (!is3d)
        painter.drawText(corner + QPointF(4, -4), QString::number(length));
    if (arrangement == Arrangement::SideBySide) {
        painter.setFont(theme::font(12, QFont::DemiBold));
        painter.drawText(pane.area.topLeft() + QPointF(indent, 16), pane.area.left() == 0 ? "Before" : "After");
        painter.setPen(colours().grid);
        painter.drawLine(pane.area.topLeft(), pane.area.bottomLeft());
    }
}

} // namespace alignscope
