// Which points and legend entries of a CloudScene lie under the pointer.

#include "widgets/scene/scene.h"

#include <QPainter>
#include <QVector2D>

namespace alignscope {

std::optional<CloudScene::LegendHit> CloudScene::legendEntryAt(QPointF pixel, QSize size) const
{
    if (isEmpty())
        return {};
    const QPoint within = pixel.toPoint() - QPoint(indent, 2);
    const QList<QRect> places = legendPlaces(legend(), size.width() - 2 * indent);
    for (size_t entry = 0; entry < colouring->entries.size(); ++entry) {
        if (const QRect place = places[static_cast<qsizetype>(entry)];
            place.contains(within) && colouring->entries[entry].hasPoints())
            return LegendHit{entry, within.x() < place.left() + legendMarkWidth - 2};
    }
    return {};
}

Selection CloudScene::pointsOfEntry(size_t entry) const
{
    LevelMask wanted;
    LevelMask hidden;
    addToMask(wanted, colouring->entries[entry]);
    for (const size_t another : hiddenEntries) {
        if (another != entry)
            addToMask(hidden, colouring->entries[another]);
    }
    Selection points;
    for (const Side side : bothSides) {
        const std::bitset<256> levels = wanted[side] & ~hidden[side];
        for (Index row = 0; row < data->problem.set(side).rows(); ++row) {
            if (levels[colouring->levelOf(side, row)])
                points.rows[side].push_back(row);
        }
    }
    return points;
}

std::vector<Spot> CloudScene::spotsIn(const Pane &pane) const
{
    std::vector<Spot> spots = spotsInView(*pane.frame, pane.lens, pane.area.size());
    dropHidden(spots, *colouring, hiddenLevels());
    return spots;
}

std::optional<SideRow> CloudScene::pointAt(QPointF pixel, QSize size) const
{
    std::optional<SideRow> found;
    for (const Pane &pane : panes(size)) {
        if (!pane.area.contains(pixel))
            continue;
        const QVector2D pointer(pixel - pane.area.topLeft());
        float nearest = 8 * 8;
        for (const Spot &spot : spotsIn(pane)) {
            if (const float square = (QVector2D(spot.x, spot.y) - pointer).lengthSquared(); square <= nearest) {
                nearest = square;
                found = spot.point();
            }
        }
    }
    return found;
}

Selection CloudScene::pointsWithin(const QPolygonF &lasso, QSize size) const
{
    Selection within;
    for (const Pane &pane : panes(size)) {
        if (!pane.area.contains(lasso.first()))
            continue;
        // Looking each point up in a mask is much quicker than testing it against the polygon.
        QImage mask(pane.area.size().toSize(), QImage::Format_Alpha8);
        mask.fill(0);
        QPainter painter(&mask);
        painter.setPen(Qt::NoPen);
        painter.setBrush(Qt::black);
        painter.drawPolygon(lasso.translated(-pane.area.topLeft()), Qt::WindingFill);
        const uchar *inside = mask.constBits();
        const qsizetype stride = mask.bytesPerLine();
        const std::vector<Spot> spots = spotsIn(pane);
        for (size_t i = spots.size(); i-- > 0;) {
            if (inside[static_cast<int>(spots[i].y) * stride + static_cast<int>(spots[i].x)] != 0)
                within.rows[spots[i].side].push_back(spots[i].row);
        }
        break;
    }
    return within;
}

} // namespace alignscope
