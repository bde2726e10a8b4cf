#include "widgets/plots/landscape_plot.h"

#include "core/data/synthetic.h"
#include "widgets/plots/theme.h"

namespace alignscope {

LandscapePlot::LandscapePlot(double firstAngle, QWidget *parent) : Plot(parent)
{
    useAngleAxis(firstAngle);
    yAxis->setLabel("MMD²");
}

/// A low plot shows only the shape.
void LandscapePlot::updateLayout()
{
    yAxis->setVisible(!isLow());
    axisRect()->setMinimumMargins(isLow() ? QMargins(24, 2, 22, 6) : QMargins(64, 18, 22, 6));
    Plot::updateLayout();
}

void LandscapePlot::addCurve(const Curve &curve, const QString &name, const QPen &pen)
{
    QCPGraph *graph = addGraph();
    graph->setName(name);
    graph->setPen(pen);
    for (Index i = 0; i <= curve.size(); ++i) {
        const double degrees = xAxis->range().lower + angleAt(curve, i);
        graph->addData(degrees, valueAt(curve, degrees));
    }
}

QString LandscapePlot::modesEntry() const
{
    const QString one = m_saysMinima ? "minimum" : "mode";
    const QString several = m_saysMinima ? "minima" : "modes";
    return m_modes.empty() ? "No " + one
                           : QString::number(m_modes.size()) + ' ' + (m_modes.size() == 1 ? one : several);
}

QString LandscapePlot::markersEntry() const
{
    return m_markers.size() > 1 ? "Starts" : "Map";
}

void LandscapePlot::updateLegend()
{
    using Mark = LegendEntry::Mark;
    Legend entries;
    for (int i = 0; i < graphCount(); ++i) {
        const QPen pen = graph(i)->pen();
        entries.append({graph(i)->name(), pen.color(), pen.style() == Qt::SolidLine ? Mark::Line : Mark::DashedLine});
    }
    entries.append({modesEntry(), theme::green, Mark::Triangle});
    if (!m_markers.empty())
        entries.append({markersEntry(), theme::marker, Mark::Dot});
    setLegend(entries);
}

void LandscapePlot::setLandscape(const Landscape &landscape, double alpha, bool mirrored)
{
    m_landscape = landscape;
    m_mirrored = mirrored;
    m_alpha = landscape.hasPairs ? alpha : 0;
    m_modes = landscape.modes(mirrored, m_alpha);
    const Branch &branch = landscape.branch(mirrored);
    const Curve &other = landscape.branch(!mirrored).mmd;

    // The axis spans at least what a mode would need, so that ripples of noise look as small as they are.
    QCPRange range(branch.mmd.minCoeff(), branch.mmd.maxCoeff());
    if (other.size() > 0)
        range.expand({other.minCoeff(), other.maxCoeff()});
    const double span = std::max({range.size(), 10 * landscape.noise, 1e-12});
    const double low = range.center() - span / 2;
    yAxis->setRange(low - 0.2 * span, low + 1.05 * span);

    clearGraphs();
    addCurve(m_trainedLoss = branch.mmd, "MMD²", QPen(theme::blue, 2));
    if (other.size() > 0)
        addCurve(other, mirrored ? "Unmirrored" : "Mirrored", QPen(theme::grey, 1.3, Qt::DashLine));
    if (landscape.hasPairs) {
        // The three differ by powers of ten, so like the paper's figure this one compares their shapes.
        addCurve(low + span * stretched(branch.paired), "Paired, scaled", QPen(theme::vermilion, 1.5));
        if (m_alpha > 0)
            addCurve(m_trainedLoss = low + span * stretched(branch.blend(m_alpha)), "Blend, scaled",
                     QPen(colours().ink, 2));
    }
    updateLegend();
    setPlaceholder({});
}

void LandscapePlot::restyle()
{
    Plot::restyle();
    if (placeholder().isEmpty() && m_trainedLoss.size() > 0)
        setLandscape(Landscape(m_landscape), m_alpha, m_mirrored);
}

void LandscapePlot::setReference(const QString &name, double degrees)
{
    m_referenceName = name;
    m_reference = degrees;
    redraw();
}

void LandscapePlot::setMarkers(std::vector<double> angles)
{
    m_markers = std::move(angles);
    updateLegend();
    redraw();
}

void LandscapePlot::mousePressEvent(QMouseEvent *event)
{
    mouseMoveEvent(event);
}

void LandscapePlot::mouseMoveEvent(QMouseEvent *event)
{
    const QCPRange range = xAxis->range();
    if (event->buttons().testFlag(Qt::LeftButton))
        Q_EMIT angleDragged(
            std::clamp(xAxis->pixelToCoord(event->position().x() / zoom()), range.lower, range.upper - 0.01));
}

double LandscapePlot::pixelOf(double degrees) const
{
    const double first = xAxis->range().lower;
    return xAxis->coordToPixel(first + wrapDegrees(degrees - first));
}

QPointF LandscapePlot::onCurve(double degrees) const
{
    return {pixelOf(degrees), yAxis->coordToPixel(valueAt(m_trainedLoss, degrees))};
}

void LandscapePlot::paintBehind(QPainter &painter)
{
    const QRectF area = axisRect()->rect();
    for (size_t i = 0; i < m_modes.size() && !isEntryHidden(modesEntry()); ++i) {
        // With an odd number, the last basin borders the first and needs a tint of its own.
        const bool odd = i + 1 == m_modes.size() && i % 2 == 0 && i > 0;
        const QColor tint =
            odd ? theme::withAlpha(theme::orange, 0.09) : theme::withAlpha(theme::green, i % 2 == 0 ? 0.11 : 0.035);
        const auto fill = [&](double left, double right) {
            painter.fillRect(QRectF(QPointF(left, area.top()), QPointF(right, area.bottom())), tint);
        };
        const double from = pixelOf(m_modes[i].basinFrom);
        const double to = pixelOf(m_modes[i].basinTo);
        fill(from, from < to ? to : area.right());
        if (from >= to)
            fill(area.left(), to);
    }
}

void LandscapePlot::paintInFront(QPainter &painter)
{
    if (m_trainedLoss.size() == 0)
        return;
    const QRectF area = axisRect()->rect();
    const auto label = [&](const QString &text, double x, double top) {
        painter.drawText(QRectF(x - 60, top, 120, 14), Qt::AlignCenter, text);
    };
    painter.setFont(theme::font(11));
    if (!m_referenceName.isEmpty()) {
        const double x = pixelOf(m_reference);
        painter.setPen(QPen(colours().mutedInk, 1, Qt::DashLine));
        painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom() - 16));
        if (!isLow())
            label(m_referenceName, std::min(x, viewport().right() - 32.0), area.top() - 15);
    }
    for (const Mode &mode : isEntryHidden(modesEntry()) ? std::vector<Mode>() : m_modes) {
        const QPointF tip = onCurve(mode.angle) + QPointF(0, 5);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::green);
        painter.drawPolygon(QPolygonF({tip, tip + QPointF(-5, 8), tip + QPointF(5, 8)}));
        painter.setPen(theme::green.darker(colours().isDark() ? 80 : 140));
        if (m_modes.size() > 10 || isLow())
            continue;
        const QString angle = QString("%1°").arg(qRound(xAxis->pixelToCoord(tip.x())));
        const double top = area.bottom() - 15;
        const bool fitsUnderTriangle = tip.y() + 8 <= top + 2;
        const double aside = 8 + painter.fontMetrics().horizontalAdvance(angle) / 2.0;
        const double towardsRoom = tip.x() + 2 * aside < area.right() ? aside : -aside;
        label(angle, tip.x() + (fitsUnderTriangle ? 0 : towardsRoom), top);
    }
    if (isEntryHidden(markersEntry()))
        return;
    const double radius = m_markers.size() > 1 ? 4 : 6.5;
    painter.setPen(QPen(colours().paper, 1.5));
    painter.setBrush(theme::marker);
    for (const double angle : m_markers)
        painter.drawEllipse(onCurve(angle), radius, radius);
}

} // namespace alignscope
