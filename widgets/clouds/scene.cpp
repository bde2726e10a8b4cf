#include "widgets/clouds/scene.h"

#include "core/data/text.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"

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
    if (selection && selection->count() > 1)
        entries.append({QString::fromStdString(counted(selection->count(), "selected point")), theme::marker,
                        LegendEntry::Mark::Dot});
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

CloudScene::LevelMask CloudScene::hiddenLevels() const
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
    const QSizeF each(two ? size.width() / 2 : size.width(), std::max(size.height() - top, 1));
    Pane pane{{QPointF(0, top), each},
              two || arrangement == Arrangement::Before ? before.get() : after.get(),
              camera,
              Eigen::Matrix3f::Identity()};
    pane.camera.setViewport(QRectF({}, each).adjusted(6, 4, -6, -4));
    if (is3d) {
        const auto about = [](double degrees, const Eigen::Vector3f &axis) {
            return Eigen::AngleAxisf(static_cast<float>(qDegreesToRadians(degrees)), axis);
        };
        pane.turn = (about(orbit.y(), Eigen::Vector3f::UnitX()) * about(orbit.x(), Eigen::Vector3f::UnitY())).matrix();
    }
    if (!two)
        return {pane};
    return {pane, {pane.area.translated(each.width(), 0), after.get(), pane.camera, pane.turn}};
}

/// The most frequent come last, and the sides take turns, so that neither hides the other.
std::vector<Spot> CloudScene::spotsIn(const Pane &pane) const
{
    const auto scale = static_cast<float>(pane.camera.pixelsPerUnit());
    const double depth =
        400 * pane.camera.pixelsPerUnit() / pane.camera.zoomLevel() / std::min(pane.area.width(), pane.area.height());
    const QVector2D origin(pane.camera.toPixel({0, 0}));
    const Eigen::Vector2f end(pane.area.width(), pane.area.height());
    // One vector operation places a point: across, down and toward the viewer.
    Eigen::Matrix4f lens = Eigen::Matrix4f::Zero();
    lens.topLeftCorner<3, 3>() =
        Eigen::Vector3f(scale, -scale, is3d ? static_cast<float>(depth) : 0).asDiagonal() * pane.turn;
    lens.col(3) << origin.x(), origin.y(), 128, 0;

    const BySide<Matrix> &sides = pane.frame->sides;
    std::vector<Spot> spots;
    spots.reserve(sides.source.rows() + sides.target.rows());
    // They are gathered in runs, without a branch on whether each is in view, which cannot be predicted.
    std::array<Spot, 512> run{};
    size_t count = 0;
    const BySide<const float *> points{sides.source.data(), sides.target.data()};
    const BySide<Index> rows{sides.source.rows(), sides.target.rows()};
    const auto place = [&](Side side, Index row) {
        if (row >= rows[side])
            return;
        const float *point = points[side] + 3 * row;
        const Eigen::Vector4f at =
            lens.col(3) + point[0] * lens.col(0) + point[1] * lens.col(1) + point[2] * lens.col(2);
        run[count] = Spot{at.x(), at.y(), at.z(), static_cast<std::uint32_t>(row), side};
        count += static_cast<size_t>(at.x() >= 0) & static_cast<size_t>(at.y() >= 0)
            & static_cast<size_t>(at.x() < end.x()) & static_cast<size_t>(at.y() < end.y());
    };
    for (Index row = std::max(rows.source, rows.target) - 1; row >= 0; row -= 2) {
        place(Side::Source, row);
        place(Side::Target, row);
        if (row > 0) {
            place(Side::Target, row - 1);
            place(Side::Source, row - 1);
        }
        if (count + 4 > run.size() || row < 2)
            spots.insert(spots.end(), run.begin(), run.begin() + std::exchange(count, 0));
    }
    const LevelMask hidden = hiddenLevels();
    if (!hiddenEntries.empty())
        std::erase_if(spots, [&](const Spot &spot) -> bool { return hidden[spot.side][spot.levelIn(*colouring)]; });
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

/// Leaves in `spots` those that are worth a label: the selected ones, or else those that have a colour.
QImage CloudScene::raster(const Pane &pane, std::vector<Spot> &spots, double scale) const
{
    QImage picture((pane.area.size() * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    if (picture.isNull())
        throw std::bad_alloc();
    picture.setDevicePixelRatio(scale);
    picture.fill(colours().paper);
    const auto plainly = [&](const std::vector<Spot> &layer, const QColor &colour, double opacity, double least) {
        drawSpots(picture, layer, {{{colour, colour}, {}, {0, 0}}, opacity, least});
    };
    const auto those = [&](const auto &test) {
        std::vector<Spot> some;
        std::copy_if(spots.begin(), spots.end(), std::back_inserter(some), test);
        return some;
    };

    std::vector<Spot> selected;
    const bool marks = selection && selection->count() > 1;
    if (marks) {
        BySide<std::vector<bool>> chosen;
        for (const Side side : bothSides) {
            chosen[side].resize(data->problem.set(side).rows());
            for (const Index row : selection->rows[side])
                chosen[side][row] = true;
        }
        selected = those([&](const Spot &spot) -> bool { return chosen[spot.side][spot.row]; });
    }
    const double opacity = marks ? 0.35 : 1;
    if (colouring->beyond.source == Colouring::unknown) {
        const auto isUnknown = [&](const Spot &spot) { return spot.levelIn(*colouring) == Colouring::unknown; };
        plainly(those(isUnknown), theme::grey, 0.4 * opacity, 2.2);
        std::erase_if(spots, isUnknown);
    }
    if (arrangement == Arrangement::Overlaid) {
        std::vector<Spot> earlier = spotsIn({pane.area, before.get(), pane.camera, pane.turn});
        std::erase_if(earlier, [](const Spot &spot) { return spot.side == Side::Target; });
        drawSpots(picture, spots, {*colouring, 0.7 * opacity});
        plainly(earlier, theme::purple, 0.75 * opacity, 2.2);
    } else {
        drawSpots(picture, spots, {*colouring, opacity});
    }
    if (marks)
        plainly(spots = std::move(selected), theme::marker, 1, 3);
    return picture;
}

void CloudScene::paintLinks(QPainter &painter, const Pane &pane) const
{
    const Matrix &ends = pane.frame->links;
    const QColor colour = theme::withAlpha(colours().ink, ends.rows() > 120 ? 0.16 : 0.8);
    painter.setPen(QPen(colour, 1));
    const LevelMask hidden = hiddenLevels();
    for (Index i = 0; i < ends.rows(); i += 2) {
        const auto isHidden = [&](Side side) {
            return hidden[side][colouring->levelOf(side, rowOn(pane.frame->pairs[i / 2], side))];
        };
        if (isHidden(Side::Source) || isHidden(Side::Target))
            continue;
        const QLineF line(pane.pixelOf(Eigen::RowVector3f(ends.row(i))),
                          pane.pixelOf(Eigen::RowVector3f(ends.row(i + 1))));
        painter.drawLine(line);
        for (const QPointF end : {line.p1(), line.p2()})
            painter.fillRect(QRectF(end - QPointF(1.5, 1.5), QSizeF(3, 3)), colour);
    }

    const std::optional<QPointF> focus = selection && selection->focus ? pane.pixelOf(*selection->focus) : std::nullopt;
    if (!focus)
        return;
    painter.setPen(QPen(theme::marker, 1));
    for (const SideRow neighbour : neighbours)
        painter.drawLine(*focus, pane.pixelOf(neighbour).value_or(*focus));
    painter.setPen(QPen(colours().paper, 2));
    painter.setBrush(theme::marker);
    painter.drawEllipse(*focus, 6, 6);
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

QList<LabelLayout::Label> CloudScene::paintLabels(QPainter &painter, const Pane &pane,
                                                  const std::vector<Spot> &spots) const
{
    painter.setFont(theme::font(11));
    const QFontMetricsF metrics(painter.font());
    LabelLayout layout(pane.area);
    const auto add = [&](SideRow point, QPointF pixel, double gap) {
        const QString text = metrics.elidedText(labelOf(point), Qt::ElideRight, 160);
        layout.add(text, {metrics.horizontalAdvance(text) + 8, 15}, pixel, gap);
    };
    if (selection && selection->focus) {
        std::vector<SideRow> first{*selection->focus};
        first.insert(first.end(), neighbours.begin(), neighbours.end());
        for (const SideRow point : first) {
            if (const auto pixel = pane.pixelOf(point))
                add(point, *pixel, 1);
        }
    }
    // The fewer the points, the closer their labels may stand.
    const double gap = std::clamp(0.4 * std::sqrt(spots.size()), 1.0, 34.0);
    for (size_t i = 0; labelled && i < std::min<size_t>(spots.size(), 600) && layout.labels().size() < 120; ++i) {
        const Spot &spot = spots[spots.size() - 1 - i];
        const bool named = selection && selection->focus
            && (spot.point() == selection->focus
                || std::find(neighbours.begin(), neighbours.end(), spot.point()) != neighbours.end());
        if (const QPointF pixel = pane.area.topLeft() + QPointF(spot.x, spot.y); !named && layout.isClear(pixel, gap))
            add(spot.point(), pixel, gap);
    }
    for (const LabelLayout::Label &label : layout.labels()) {
        painter.fillRect(label.box.toRect(), theme::withAlpha(colours().paper, 0.8));
        painter.fillRect(QRectF(label.point - QPointF(1, 1), QSizeF(2, 2)), colours().ink);
        painter.setPen(colours().ink);
        painter.drawText(label.box.bottomLeft() + QPointF(4, -3.5), label.text);
    }
    return layout.labels();
}

QList<LabelLayout::Label> CloudScene::paint(QPainter &painter, QSize size, double scale) const
{
    painter.fillRect(QRect({}, size), colours().paper);
    QList<LabelLayout::Label> labels;
    if (isEmpty())
        return labels;
    for (const Pane &pane : panes(size)) {
        std::vector<Spot> spots = spotsIn(pane);
        painter.save();
        painter.setClipRect(pane.area);
        painter.drawImage(pane.area, raster(pane, spots, scale));
        painter.setRenderHint(QPainter::Antialiasing);
        paintLinks(painter, pane);
        paintAxes(painter, pane);
        labels += paintLabels(painter, pane, spots);
        painter.restore();
    }
    paintLegend(painter, legend(), {indent, 2}, size.width() - 2 * indent, colours());
    return labels;
}

void CloudScene::paintFigure(QCPPainter &painter, QSize size, double rasterScale)
{
    painter.setRenderHints(QPainter::SmoothPixmapTransform | QPainter::LosslessImageRendering);
    paint(painter, size, rasterScale);
}

Table CloudScene::figureTable() const
{
    Table table{{"side", "label"}};
    for (const Index component : components)
        table.header.push_back(concat("pc", component + 1));
    for (const Side side : bothSides) {
        const Matrix &points = (arrangement == Arrangement::Before ? before : after)->sides[side];
        for (Index row = 0; row < points.rows(); ++row)
            table.rows.push_back({std::string(sideName(side)), displayText(data->problem.set(side).labels()[row]),
                                  points(row, 0), points(row, 1), points(row, 2)});
    }
    return table;
}

} // namespace alignscope
