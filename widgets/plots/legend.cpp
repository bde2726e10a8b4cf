#include "widgets/plots/legend.h"

#include "widgets/plots/theme.h"

namespace alignscope {
namespace {

constexpr int rowHeight = 18;

constexpr int entryGap = 12;

int markWidth(const LegendEntry &entry)
{
    return entry.mark == LegendEntry::Mark::Ramp ? 70 : legendMarkWidth;
}

void paintMark(QPainter &painter, const LegendEntry &entry, QPointF centre)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(entry.colour);
    if (entry.mark == LegendEntry::Mark::Dot) {
        painter.drawEllipse(centre, 4, 4);
    } else if (entry.mark == LegendEntry::Mark::Ring) {
        painter.setPen(QPen(entry.colour, 1.5));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(centre, 3.5, 3.5);
    } else if (entry.mark == LegendEntry::Mark::Ramp) {
        for (int i = 0; i < 32; ++i)
            painter.fillRect(QRectF(centre + QPointF(2 * i - 7, -5), QSizeF(2.5, 10)),
                             theme::along(entry.ramp, i / 31.0));
    } else if (entry.mark == LegendEntry::Mark::Box) {
        painter.drawRect(QRectF(centre - QPointF(5, 5), QSizeF(10, 10)));
    } else if (entry.mark == LegendEntry::Mark::Triangle) {
        painter.drawPolygon(QPolygonF({centre + QPointF(-5, 4), centre + QPointF(5, 4), centre + QPointF(0, -5)}));
    } else {
        QPen pen(entry.colour, 2, Qt::SolidLine, Qt::FlatCap);
        if (entry.mark == LegendEntry::Mark::DashedLine)
            pen.setDashPattern({2, 1});
        painter.setPen(pen);
        painter.drawLine(centre - QPointF(7, 0), centre + QPointF(8, 0));
    }
}

} // namespace

QList<QRect> legendPlaces(const Legend &legend, int width)
{
    const QFontMetrics metrics(theme::font(12));
    QList<QRect> places;
    const int widest = legend.size() > 8 ? std::min(width, 170) : width;
    QPoint at;
    for (const LegendEntry &entry : legend) {
        const int needed = std::min(widest, markWidth(entry) + metrics.horizontalAdvance(entry.text) + 2);
        if (at.x() > 0 && at.x() + needed > width)
            at = {0, at.y() + rowHeight};
        places.append({at, QSize(needed, rowHeight)});
        at.rx() += needed + entryGap;
    }
    return places;
}

int legendHeight(const Legend &legend, int width)
{
    return legend.isEmpty() ? 0 : legendPlaces(legend, width).last().bottom() + 1;
}

void paintLegend(QPainter &painter, const Legend &legend, QPoint topLeft, int width, const Palette &colours)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);

    const QList<QRect> places = legendPlaces(legend, width);
    for (qsizetype i = 0; i < legend.size(); ++i) {
        const QRect place = places[i].translated(topLeft);
        QFont font = theme::font(12);
        font.setStrikeOut(legend[i].hidden);
        painter.setFont(font);
        painter.setOpacity(legend[i].hidden ? 0.4 : 1);
        paintMark(painter, legend[i], QPointF(place.left() + 7, place.top() + rowHeight / 2.0));
        painter.setPen(colours.ink);
        const QRect text = place.adjusted(markWidth(legend[i]), 0, entryGap, 0);
        painter.drawText(text, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(legend[i].text, Qt::ElideMiddle, text.width()));
    }
    painter.restore();
}

} // namespace alignscope
