#include "widgets/plots/link_plot.h"

#include "core/data/text.h"
#include "core/workflow/join_tables.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"

#include <numbers>

namespace alignscope {
namespace {

constexpr double nodeRadius = 8;
constexpr int roomForName = 84;

QColor colourOfLink(Verdict::Outcome outcome)
{
    return std::array{theme::green, theme::orange, theme::grey}.at(static_cast<size_t>(outcome));
}

} // namespace

LinkPlot::LinkPlot(QWidget *parent) : Plot(parent)
{
    xAxis->setVisible(false);
    yAxis->setVisible(false);
    makeLegendInert();
}

void LinkPlot::setParts(std::vector<std::string> names)
{
    m_names = std::move(names);
    setLinks({});
}

void LinkPlot::setLinks(std::vector<PartLink> links)
{
    m_links = std::move(links);
    Legend entries;
    for (const auto outcome : {Verdict::Outcome::Aligned, Verdict::Outcome::Uncertain, Verdict::Outcome::Failed}) {
        if (std::ranges::count(m_links, outcome, &PartLink::outcome) > 0)
            entries.append(
                {QString::fromStdString(Verdict{outcome}.name()), colourOfLink(outcome),
                 outcome == Verdict::Outcome::Aligned ? LegendEntry::Mark::Line : LegendEntry::Mark::DashedLine});
    }
    setLegend(entries);
    redraw();
}

QPointF LinkPlot::placeOf(size_t part) const
{
    const QRectF room = QRectF(axisRect()->outerRect()).adjusted(roomForName, 16, -roomForName, -16);
    const double angle = 2 * std::numbers::pi * (static_cast<double>(part) + 0.5) / static_cast<double>(m_names.size());
    return room.center() + QPointF(-std::sin(angle) * room.width() / 2, -std::cos(angle) * room.height() / 2);
}

QLineF LinkPlot::lineOf(const PartLink &link) const
{
    const auto placeNamed = [&](const std::string &name) {
        return placeOf(std::ranges::find(m_names, name) - m_names.begin());
    };
    return {placeNamed(link.source), placeNamed(link.target)};
}

const PartLink *LinkPlot::linkAt(QPointF pixel) const
{
    const auto distanceTo = [&](const PartLink &link) {
        return QCPVector2D(pixel).distanceSquaredToLine(lineOf(link));
    };
    const auto nearest = std::ranges::min_element(m_links, {}, distanceTo);
    return nearest != m_links.end() && distanceTo(*nearest) < nodeRadius * nodeRadius ? &*nearest : nullptr;
}

void LinkPlot::paintInFront(QPainter &painter)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const PartLink &link : m_links) {
        const bool holds = link.outcome == Verdict::Outcome::Aligned;
        painter.setPen(QPen(theme::withAlpha(colourOfLink(link.outcome), 0.8), 1.2 + 5 * link.strength,
                            holds ? Qt::SolidLine : Qt::DashLine, Qt::FlatCap));
        painter.drawLine(lineOf(link));
    }
    painter.setFont(theme::font(m_names.size() > 12 ? 11 : 13));
    for (size_t part = 0; part < m_names.size(); ++part) {
        const QPointF centre = placeOf(part);
        painter.setPen(QPen(colours().paper, 2));
        painter.setBrush(QColor(theme::categories.at(part % theme::categories.size())));
        painter.drawEllipse(centre, nodeRadius, nodeRadius);
        const bool isLeft = 2 * part + 1 < m_names.size();
        const double gap = nodeRadius + 4;
        const QRectF box(centre.x() + (isLeft ? -roomForName : gap), centre.y() - 10, roomForName - gap, 20);
        painter.setPen(colours().ink);
        painter.drawText(
            box, Qt::AlignVCenter | (isLeft ? Qt::AlignRight : Qt::AlignLeft),
            painter.fontMetrics().elidedText(plainText(m_names[part]), Qt::ElideMiddle, static_cast<int>(box.width())));
    }
    painter.restore();
}

void LinkPlot::mouseMoveEvent(QMouseEvent *event)
{
    Plot::mouseMoveEvent(event);
    const PartLink *link = linkAt(event->position());
    setCursor(link != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
    setToolTip(link == nullptr
                   ? QString()
                   : plainTooltip(plainText(concat(link->source, " and ", link->target, ": ",
                                                   Verdict{link->outcome}.name(), ", with a strength of ",
                                                   percentText(link->strength), ". Click to open the two in Fit."))));
}

void LinkPlot::mouseReleaseEvent(QMouseEvent *event)
{
    Plot::mouseReleaseEvent(event);
    if (const PartLink *link = linkAt(event->position()); link != nullptr && event->button() == Qt::LeftButton)
        Q_EMIT linkClicked(*link);
}

Table LinkPlot::figureTable() const
{
    return linksTable(m_links);
}

} // namespace alignscope
