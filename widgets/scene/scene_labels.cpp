// Which points of a CloudScene get a label, and the painting of those.

#include "widgets/scene/scene.h"

#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"

#include <QPainter>
#include <QVector2D>

#include <algorithm>
#include <cmath>

namespace alignscope {
namespace {

constexpr size_t labelCandidates = 600;

} // namespace

QString CloudScene::labelOf(SideRow point) const
{
    return cellText(data->problem.set(point.side).labels()[point.row]);
}

/// The most frequent of the selected ones, or else of those that have a colour. The very most frequent come last.
std::pair<std::vector<Spot>, double> CloudScene::spotsToLabel(const Pane &pane) const
{
    constexpr Index enough = 8000;
    LevelMask hidden = hiddenLevels();
    std::vector<Spot> spots;
    if (selection && selection->count() > 1) {
        const BySide<Indices> &rows = selection->rows;
        inDrawingOrder({std::min(std::ssize(rows.source), enough), std::min(std::ssize(rows.target), enough)},
                       [&](Side side, Index place) {
                           const auto pixel = pane.pixelOf(SideRow{side, rows[side][place]});
                           if (!pixel || !pane.area.contains(*pixel))
                               return;
                           const QVector2D at(*pixel - pane.area.topLeft());
                           spots.push_back(
                               Spot{at.x(), at.y(), 0, static_cast<std::uint32_t>(rows[side][place]), side});
                       });
        dropHidden(spots, *colouring, hidden);
        return {spots, spots.size()};
    }
    for (const Side side : bothSides)
        hidden[side].set(Colouring::unknown);
    const Index rows = std::max(pane.frame->sides.source.rows(), pane.frame->sides.target.rows());
    for (Index first = enough;; first *= 4) {
        spots = spotsInView(*pane.frame, pane.lens, pane.area.size(), first);
        dropHidden(spots, *colouring, hidden);
        if (spots.size() >= labelCandidates || first >= rows)
            return {spots, static_cast<double>(std::ssize(spots) * std::max(rows, first)) / static_cast<double>(first)};
    }
}

std::vector<SideRow> CloudScene::inspectedPoints() const
{
    if (!selection || !selection->focus)
        return {};
    if (selection->movedTo)
        return {*selection->focus, *selection->movedTo};
    std::vector<SideRow> points{*selection->focus};
    points.insert(points.end(), neighbours.begin(), neighbours.end());
    return points;
}

QList<LabelLayout::Label> CloudScene::paintLabels(QPainter &painter, const Pane &pane) const
{
    const QFontMetricsF metrics(theme::font(11));
    const auto [spots, inView] = spotsToLabel(pane);
    // The fewer the points, the closer their labels may stand, and the more of the picture they may cover.
    const double gap = std::clamp(0.4 * std::sqrt(inView), 1.0, 34.0);
    const double side = std::min(pane.area.width(), pane.area.height());
    const double room = side * side * std::clamp(std::max(side / 4000, 2 / gap), 0.06, 0.6);
    LabelLayout layout(pane.area);
    const auto add = [&](SideRow point, QPointF pixel, double apart) {
        const QString text = metrics.elidedText(labelOf(point), Qt::ElideRight, 160);
        layout.add(text, {metrics.horizontalAdvance(text) + 8, 15}, pixel, apart);
    };
    const std::vector<SideRow> inspected = inspectedPoints();
    // Among an atlas's names, the neighbours of one row are a heap until one zooms in.
    const bool onlyFocus = atlas && (inView > 3000 || !labelled) && selection && !selection->movedTo;
    const size_t most = onlyFocus ? 1 : inspected.size();
    for (size_t i = 0; i < std::min(most, inspected.size()) && (i < 2 || layout.covered() < room); ++i) {
        if (const auto pixel = pane.pixelOf(inspected[i]))
            add(inspected[i], *pixel, 1);
    }
    if (atlas && atlas->regions)
        atlas->paintNames(painter, pane.camera, layout, colours());
    const bool labelsPoints = labelled && (!atlas || !atlas->regions || inView < 3000);
    const double full = room + (atlas ? layout.covered() : 0);
    for (size_t i = 0; labelsPoints && i < std::min(spots.size(), labelCandidates) && layout.labels().size() < 120
         && layout.covered() < full;
         ++i) {
        const Spot &spot = spots[spots.size() - 1 - i];
        const bool named = std::ranges::find(inspected, spot.point()) != inspected.end();
        if (const QPointF pixel = pane.area.topLeft() + QPointF(spot.x, spot.y); !named && layout.isClear(pixel, gap))
            add(spot.point(), pixel, gap);
    }
    painter.setFont(theme::font(11));
    painter.setPen(colours().ink);
    for (const LabelLayout::Label &label : layout.labels()) {
        if (!label.point)
            continue;
        painter.fillRect(label.box.toRect(), theme::withAlpha(colours().paper, 0.8));
        painter.fillRect(QRectF(*label.point - QPointF(1, 1), QSizeF(2, 2)), colours().ink);
        painter.drawText(label.box.bottomLeft() + QPointF(4, -3.5), label.text);
    }
    return layout.labels();
}

} // namespace alignscope
