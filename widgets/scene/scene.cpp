#include "widgets/scene/scene.h"

#include "core/data/text.h"
#include "widgets/plots/theme.h"
#include "widgets/scene/processor_renderer.h"

#include <Eigen/Geometry>
#include <QPainter>
#include <QVector2D>
#include <QtMath>
#include <qcustomplot.h>

#include <algorithm>

namespace alignscope {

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
