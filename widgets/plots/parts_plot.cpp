#include "widgets/plots/parts_plot.h"

#include "core/compute/rows.h"
#include "core/data/text.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"
#include "widgets/scene/label_layout.h"

#include <utility>

namespace alignscope {

PartsPlot::PartsPlot(Plane plane, QWidget *parent) : Plot(parent), m_plane(plane)
{
    xAxis->setLabel("Principal component 1");
    yAxis->setLabel("Principal component 2");
    for (QCPAxis *axis : {xAxis, yAxis}) {
        axis->setVisible(plane == Plane::Principal);
        axis->setTickLabels(false);
        axis->setTicks(false);
        axis->grid()->setVisible(false);
    }
}

void PartsPlot::frame(const Matrix &points)
{
    // A few stray rows must not shrink the rest.
    const auto corner = [&](double share) {
        return QPointF(quantileOf(points.col(0), share), quantileOf(points.col(1), share));
    };
    m_extent = m_whole = QRectF(corner(0.002), corner(0.998));
    redraw();
}

void PartsPlot::setPoints(Matrix points)
{
    m_points = std::move(points);
    setPlaceholder({});
    redraw();
}

void PartsPlot::setGroups(Grouping groups)
{
    m_groups = std::move(groups);
    m_entries.clear();
    const QFontMetrics metrics(theme::font());
    for (const std::string &name : m_groups.names) {
        const bool isLeftOver = name == "(missing)" || name == "(other)";
        m_entries.append(
            {metrics.elidedText(QString::fromStdString(displayText(name)), Qt::ElideMiddle, 160),
             isLeftOver ? theme::grey : QColor(theme::categories.at(m_entries.size() % theme::categories.size())),
             LegendEntry::Mark::Dot});
    }
    setLegend(m_entries);
    redraw();
}

void PartsPlot::setArrows(std::vector<JoinPicture::Arrow> arrows)
{
    m_arrows = std::move(arrows);
    redraw();
}

void PartsPlot::setLabels(std::vector<std::string> labels, bool areWords)
{
    m_labels = std::move(labels);
    m_labelsAreWords = areWords;
    redraw();
}

void PartsPlot::setMarks(std::vector<Mark> marks, bool isPath)
{
    m_marks = std::move(marks);
    m_marksArePath = isPath;
    if (!m_marks.empty() && !m_extent.contains(m_marks.front().point.x(), m_marks.front().point.y()))
        m_extent.moveCenter({m_marks.front().point.x(), m_marks.front().point.y()});
    redraw();
}

/// Both axes have one scale.
void PartsPlot::updateLayout()
{
    Plot::updateLayout();
    const QSizeF room = axisRect()->size().expandedTo({1, 1});
    const double unit = 1.15 * std::max({m_extent.width() / room.width(), m_extent.height() / room.height(), 1e-9});
    xAxis->setRange(m_extent.center().x(), unit * room.width(), Qt::AlignCenter);
    yAxis->setRange(m_extent.center().y(), unit * room.height(), Qt::AlignCenter);
}

QPointF PartsPlot::pixelOf(const Eigen::RowVector2f &point) const
{
    return {xAxis->coordToPixel(point.x()), yAxis->coordToPixel(point.y())};
}

void PartsPlot::paintInFront(QPainter &painter)
{
    if (m_points.rows() != std::ssize(m_groups.groupOfRow))
        return;
    painter.save();
    painter.setClipRect(axisRect()->rect());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    const double radius = m_points.rows() > 3000 ? 1.8 : m_points.rows() > 800 ? 2.2 : 3;
    for (Index row = 0; row < m_points.rows(); ++row) {
        if (isShown(row)) {
            painter.setBrush(theme::withAlpha(m_entries[m_groups.groupOfRow[row]].colour, m_marks.empty() ? 0.7 : 0.3));
            painter.drawEllipse(pixelOf(m_points.row(row)), radius, radius);
        }
    }
    paintArrows(painter);
    if (m_labelsAreWords && m_marks.empty())
        paintWords(painter);
    paintMarks(painter);
    painter.restore();
}

bool PartsPlot::isShown(Index point) const
{
    return point < std::ssize(m_groups.groupOfRow) && !isEntryHidden(m_entries[m_groups.groupOfRow[point]].text);
}

void PartsPlot::paintWords(QPainter &painter) const
{
    constexpr double gap = 22;
    const auto first =
        std::ranges::find_if(m_entries, [&](const LegendEntry &entry) { return !isEntryHidden(entry.text); });
    painter.setFont(theme::font(12));
    LabelLayout layout(axisRect()->rect());
    for (Index point = 0; point < std::min(m_points.rows(), std::ssize(m_labels)); ++point) {
        const QPointF pixel = pixelOf(m_points.row(point));
        if (m_groups.groupOfRow[point] == first - m_entries.begin() && layout.area().contains(pixel)
            && layout.isClear(pixel, gap)) {
            const QString text = painter.fontMetrics().elidedText(plainText(m_labels[point]), Qt::ElideRight, 120);
            layout.add(text, painter.fontMetrics().size(0, text) + QSize(4, 0), pixel, gap);
        }
    }
    painter.setPen(colours().ink);
    for (const LabelLayout::Label &label : layout.labels()) {
        painter.fillRect(label.box, theme::withAlpha(colours().paper, 0.75));
        painter.drawText(label.box, Qt::AlignCenter, label.text);
    }
}

/// Matches lie nearly on top of each other, so their names stand in a column beside them, each on a leader.
void PartsPlot::paintMarks(QPainter &painter) const
{
    if (m_marks.empty())
        return;
    constexpr double lineHeight = 21;
    std::vector<std::pair<QPointF, const Mark *>> placed;
    QPolygonF pixels;
    for (const Mark &mark : m_marks) {
        const QPointF pixel = pixelOf(mark.point);
        painter.setPen(QPen(colours().ink, 1.4));
        if (!pixels.empty())
            painter.drawLine(m_marksArePath ? pixels.back() : pixels.front(), pixel);
        pixels.append(pixel);
        placed.emplace_back(pixel, &mark);
    }
    std::ranges::stable_sort(placed, {}, [](const auto &entry) { return entry.first.y(); });
    const QRectF room = axisRect()->rect();
    const QRectF around = pixels.boundingRect();
    const bool toTheLeft = around.center().x() > room.center().x();
    const double height = lineHeight * static_cast<double>(placed.size());
    double top = std::max(room.top(), std::min(around.center().y() - height / 2, room.bottom() - height));
    painter.setFont(theme::font(13, QFont::DemiBold));
    for (const auto &[pixel, mark] : placed) {
        const QColor colour(theme::categories.at(mark->part % theme::categories.size()));
        const QString text = painter.fontMetrics().elidedText(mark->text, Qt::ElideRight, 160);
        const double width = painter.fontMetrics().horizontalAdvance(text) + 12;
        const QRectF box(
            std::max(room.left(),
                     std::min(toTheLeft ? around.left() - 40 - width : around.right() + 40, room.right() - width)),
            top, width, lineHeight - 2);
        painter.setPen(QPen(colour, 1));
        painter.drawLine(pixel, QPointF(toTheLeft ? box.right() : box.left(), box.center().y()));
        painter.setBrush(colours().paper);
        painter.drawRoundedRect(box, 4, 4);
        painter.setPen(colours().ink);
        painter.drawText(box, Qt::AlignCenter, text);
        painter.setPen(QPen(colours().paper, 1.5));
        painter.setBrush(colour);
        painter.drawEllipse(pixel, 5, 5);
        top += lineHeight;
    }
}

Index PartsPlot::pointAt(QPointF pixel) const
{
    Index nearest = -1;
    double least = 8;
    for (Index point = 0; point < m_points.rows(); ++point) {
        if (const double distance = QLineF(pixel, pixelOf(m_points.row(point))).length();
            distance < least && isShown(point)) {
            least = distance;
            nearest = point;
        }
    }
    return nearest;
}

void PartsPlot::mousePressEvent(QMouseEvent *event)
{
    Plot::mousePressEvent(event);
    m_pressedAt = m_draggedTo = event->position();
}

void PartsPlot::mouseMoveEvent(QMouseEvent *event)
{
    Plot::mouseMoveEvent(event);
    if (m_plane == Plane::Atlas && event->buttons() == Qt::LeftButton) {
        const QPointF from = std::exchange(m_draggedTo, event->position());
        m_extent.translate(xAxis->pixelToCoord(from.x()) - xAxis->pixelToCoord(m_draggedTo.x()),
                           yAxis->pixelToCoord(from.y()) - yAxis->pixelToCoord(m_draggedTo.y()));
        redraw();
    } else if (std::ssize(m_labels) == m_points.rows()) {
        const Index point = pointAt(event->position());
        setToolTip(point < 0 ? QString() : plainTooltip(plainText(m_labels[point])));
    }
}

void PartsPlot::mouseReleaseEvent(QMouseEvent *event)
{
    Plot::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && QLineF(m_pressedAt, event->position()).length() < 4
        && axisRect()->rect().contains(event->pos()))
        Q_EMIT pointClicked(pointAt(event->position()));
}

void PartsPlot::mouseDoubleClickEvent(QMouseEvent *event)
{
    Plot::mouseDoubleClickEvent(event);
    m_extent = m_whole;
    redraw();
}

void PartsPlot::wheelEvent(QWheelEvent *event)
{
    if (m_plane != Plane::Atlas)
        return;
    const QPointF fixed(xAxis->pixelToCoord(event->position().x()), yAxis->pixelToCoord(event->position().y()));
    const double now = std::max(m_extent.width() / std::max(m_whole.width(), 1e-9), 1e-9);
    const double factor = std::clamp(now * std::pow(0.998, event->angleDelta().y()), 0.01, 1.5) / now;
    m_extent = QRectF(fixed + factor * (m_extent.topLeft() - fixed), factor * m_extent.size());
    redraw();
}

void PartsPlot::paintArrows(QPainter &painter) const
{
    constexpr double head = 7;
    for (const JoinPicture::Arrow &arrow : m_arrows) {
        const QLineF line(pixelOf(arrow.to), pixelOf(arrow.from));
        if (line.length() < head)
            continue;
        QPainterPath path(line.p2());
        path.lineTo(line.p1());
        for (const double turn : {-28.0, 28.0}) {
            path.moveTo(line.p1());
            path.lineTo(line.p1() + QLineF::fromPolar(head, line.angle() + turn).p2());
        }
        painter.strokePath(path, QPen(theme::withAlpha(colours().paper, 0.85), 4, Qt::SolidLine, Qt::RoundCap));
        painter.strokePath(path, QPen(colours().ink, 1.6, Qt::SolidLine, Qt::RoundCap));
    }
}

Table PartsPlot::figureTable() const
{
    Table table{{"group", "component_1", "component_2"}};
    for (Index row = 0; row < std::min(m_points.rows(), std::ssize(m_groups.groupOfRow)); ++row)
        table.rows.push_back({m_groups.names[m_groups.groupOfRow[row]], m_points(row, 0), m_points(row, 1)});
    return table;
}

} // namespace alignscope
