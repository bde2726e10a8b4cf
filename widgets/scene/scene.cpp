#include "widgets/scene/scene.h"

#include "core/data/text.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"
#include "widgets/scene/processor_renderer.h"

#include <Eigen/Geometry>
#include <QPainter>
#include <QVector2D>
#include <QtMath>
#include <qcustomplot.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace alignscope {
namespace {

constexpr int indent = 12;
constexpr size_t labelCandidates = 600;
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

QPointF CloudScene::Pane::pixelOf(const Eigen::RowVector3f &point) const
{
    return area.topLeft() + camera.toPixel({turn.row(0).dot(point), turn.row(1).dot(point)});
}

std::optional<QPointF> CloudScene::Pane::pixelOf(SideRow point) const
{
    const Matrix &points = frame->sides[point.side];
    return point.row < points.rows() ? std::optional(pixelOf(Eigen::RowVector3f(points.row(point.row)))) : std::nullopt;
}

Legend CloudScene::legend() const
{
    Legend entries;
    for (const Colouring::Entry &entry : colouring->entries) {
        const bool hidden = hiddenEntries.contains(entries.size());
        entries.emplace_back(entry.look).hidden = hidden;
    }
    if (const Index links = after->links.rows() / 2; links > 0)
        entries.append({QString::fromStdString((links < knownPairs ? concat(links, " of ") : "")
                                               + counted(knownPairs, "known pair")),
                        colours().ink});
    if (arrangement == Arrangement::Overlaid)
        entries.append({"Source before", theme::purple, LegendEntry::Mark::Dot});
    if (atlas)
        entries += atlas->legend();
    if (selection && selection->count() > 1)
        entries.append({QString::fromStdString(counted(selection->count(), "selected point")) + selectionNote,
                        theme::marker, LegendEntry::Mark::Ring});
    return entries;
}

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

void CloudScene::addToMask(LevelMask &mask, const Colouring::Entry &entry)
{
    for (const Side side : bothSides) {
        if (entry.level)
            mask[side].set(*entry.level);
        else if (entry.side == side)
            mask[side].set();
    }
}

LevelMask CloudScene::hiddenLevels() const
{
    LevelMask hidden;
    for (const size_t entry : hiddenEntries)
        addToMask(hidden, colouring->entries[entry]);
    return hidden;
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

std::vector<CloudScene::Pane> CloudScene::panes(QSize size) const
{
    if (isEmpty())
        return {};
    const int top = legendHeight(legend(), size.width() - 2 * indent) + 4;
    const bool two = arrangement == Arrangement::SideBySide;
    const QSizeF each(two ? size.width() / 2 : size.width(),
                      std::max(size.height() - top - captionHeight(size.width()), 1));
    Pane pane{{QPointF(0, top), each},
              two || arrangement == Arrangement::Before ? before : after,
              camera,
              Eigen::Matrix3f::Identity(),
              Eigen::Matrix4f::Zero()};
    pane.camera.setViewport(QRectF({}, each).adjusted(6, 4, -6, -4));
    if (is3d) {
        const auto about = [](double degrees, const Eigen::Vector3f &axis) {
            return Eigen::AngleAxisf(static_cast<float>(qDegreesToRadians(degrees)), axis);
        };
        pane.turn = (about(orbit.y(), Eigen::Vector3f::UnitX()) * about(orbit.x(), Eigen::Vector3f::UnitY())).matrix();
    }
    const auto scale = static_cast<float>(pane.camera.pixelsPerUnit());
    const double depth = 400 * scale / pane.camera.zoomLevel() / std::min(each.width(), each.height());
    const QVector2D origin(pane.camera.toPixel({0, 0}));
    pane.lens.topLeftCorner<3, 3>() =
        Eigen::Vector3f(scale, -scale, is3d ? static_cast<float>(depth) : 0).asDiagonal() * pane.turn;
    pane.lens.col(3) << origin.x(), origin.y(), 128, 0;
    if (!two)
        return {pane};
    return {pane, {pane.area.translated(each.width(), 0), after, pane.camera, pane.turn, pane.lens}};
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

QString CloudScene::labelOf(SideRow point) const
{
    return cellText(data->problem.set(point.side).labels()[point.row]);
}

std::vector<PointLayer> CloudScene::pointLayers(const Pane &pane) const
{
    const bool marks = selection && selection->count() > 1;
    const bool overlaid = arrangement == Arrangement::Overlaid;
    LevelMask coloured = hiddenLevels();
    LevelMask colourless = coloured;
    const bool anyColourless = colouring->beyond.source == Colouring::unknown;
    for (const Side side : bothSides) {
        coloured[side][Colouring::unknown] = coloured[side][Colouring::unknown] || anyColourless;
        colourless[side] |= std::bitset<256>().set().reset(Colouring::unknown);
    }

    std::vector<PointLayer> layers;
    const auto addShown = [&](double opacity, bool selectedOnly) {
        if (anyColourless)
            layers.push_back({pane.frame, colourless, (selectedOnly ? 0.8 : 0.4) * opacity, theme::grey, selectedOnly});
        layers.push_back({pane.frame, coloured, (overlaid && !selectedOnly ? 0.7 : 1) * opacity, {}, selectedOnly});
    };
    // Selected points keep their colours, and the others fade.
    const double opacity = marks ? 0.2 : 1;
    addShown(opacity, false);
    if (overlaid)
        layers.push_back({before, {hiddenLevels().source, std::bitset<256>().set()}, 0.75 * opacity, theme::purple});
    if (marks)
        addShown(1, true);
    return layers;
}

/// The known pairs come first.
std::vector<LineLayer> CloudScene::lineLayers(const Pane &pane) const
{
    const Matrix &ends = pane.frame->links;
    LineLayer links{{}, theme::withAlpha(colours().ink, ends.rows() > 120 ? 0.16 : 0.8)};
    const auto join = [corner = pane.area.topLeft()](LineLayer &layer, QPointF from, QPointF to) {
        layer.lines.append({from - corner, to - corner});
    };
    const LevelMask hidden = hiddenLevels();
    for (Index i = 0; i < ends.rows(); i += 2) {
        const auto isHidden = [&](Side side) {
            return hidden[side][colouring->levelOf(side, rowOn(pane.frame->pairs[i / 2], side))];
        };
        if (!isHidden(Side::Source) && !isHidden(Side::Target))
            join(links, pane.pixelOf(Eigen::RowVector3f(ends.row(i))),
                 pane.pixelOf(Eigen::RowVector3f(ends.row(i + 1))));
    }

    LineLayer toNeighbours{{}, theme::marker};
    if (const auto focus =
            selection && selection->focus && !selection->movedTo ? pane.pixelOf(*selection->focus) : std::nullopt) {
        for (const SideRow neighbour : neighbours) {
            if (const auto pixel = pane.pixelOf(neighbour))
                join(toNeighbours, *focus, *pixel);
        }
    }
    return {links, toNeighbours};
}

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

QList<LabelLayout::Label> CloudScene::paint(QPainter &painter, QSize size, double scale, PointRenderer &renderer) const
{
    painter.fillRect(QRect({}, size + QSize(1, 1)), colours().paper);
    QList<LabelLayout::Label> labels;
    if (isEmpty())
        return labels;
    for (const Pane &pane : panes(size)) {
        const PointDrawing drawing{pane.area,         scale,           pane.lens, colouring, selection,
                                   pointLayers(pane), lineLayers(pane)};
        painter.save();
        painter.setClipRect(pane.area);
        if (atlas)
            atlas->paintShading(painter, pane.area, pane.camera);
        renderer.paint(painter, drawing);
        painter.setRenderHint(QPainter::Antialiasing);
        paintMarks(painter, pane, drawing.lines.front());
        if (!atlas)
            paintAxes(painter, pane);
        labels += paintLabels(painter, pane);
        painter.restore();
    }
    paintLegend(painter, legend(), {indent, 2}, size.width() - 2 * indent, colours());
    paintCaption(painter, size);
    return labels;
}

void CloudScene::paintFigure(QCPPainter &painter, QSize size, double rasterScale)
{
    painter.setRenderHints(QPainter::SmoothPixmapTransform | QPainter::LosslessImageRendering);
    ProcessorRenderer renderer;
    paint(painter, size, rasterScale, renderer);
}

Table CloudScene::figureTable() const
{
    if (atlas && atlas->regions && atlas->regions->layout.source.rows() > 0)
        return atlasTable(*atlas->regions, *data->problem.source, *data->problem.target);
    Table table{{"side", "label"}};
    for (const Index component : components)
        table.header.push_back(concat("pc", component + 1));
    if (atlas)
        table.header = {"side", "label", "x", "y"};
    for (const Side side : bothSides) {
        const Matrix &points = (arrangement == Arrangement::Before ? before : after)->sides[side];
        for (Index row = 0; row < points.rows(); ++row) {
            table.rows.push_back({std::string(sideName(side)), displayText(data->problem.set(side).labels()[row]),
                                  points(row, 0), points(row, 1), points(row, 2)});
            table.rows.back().resize(table.header.size());
        }
    }
    return table;
}

} // namespace alignscope
