#include "widgets/plots/parts_plot.h"

#include "core/compute/rows.h"
#include "core/data/text.h"
#include "widgets/plots/theme.h"

namespace alignscope {

PartsPlot::PartsPlot(QWidget *parent) : Plot(parent)
{
    xAxis->setLabel("Principal component 1");
    yAxis->setLabel("Principal component 2");
    for (QCPAxis *axis : {xAxis, yAxis}) {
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
    m_extent = QRectF(corner(0.002), corner(0.998));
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
        if (const LegendEntry &entry = m_entries[m_groups.groupOfRow[row]]; !isEntryHidden(entry.text)) {
            painter.setBrush(theme::withAlpha(entry.colour, 0.7));
            painter.drawEllipse(pixelOf(m_points.row(row)), radius, radius);
        }
    }
    paintArrows(painter);
    painter.restore();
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
