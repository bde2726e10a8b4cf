#include "widgets/plots/curve_plot.h"

#include "widgets/plots/theme.h"
#include "widgets/plots/tickers.h"

namespace alignscope {
namespace {

QColor levelColour(qsizetype index)
{
    return index == 0 ? theme::mutedInk : theme::vermilion;
}

} // namespace

CurvePlot::CurvePlot(Scale scale, QWidget *parent) : Plot(parent), m_scale(scale)
{
    xAxis->setLabel("Seconds");
    axisRect()->setMinimumMargins({12, 18, 18, 6});
    if (scale == Scale::Percent) {
        yAxis->setTicker(QSharedPointer<PercentTicker>::create());
    } else if (scale == Scale::Logarithmic) {
        yAxis->setScaleType(QCPAxis::stLogarithmic);
        yAxis->setTicker(QSharedPointer<QCPAxisTickerLog>::create());
    }
}

void CurvePlot::clear()
{
    clearGraphs();
    for (QCPAxis *axis : axisRect()->axes(QCPAxis::atRight).mid(1))
        axisRect()->removeAxis(axis);
    m_series.clear();
    m_stages.clear();
    m_levels.clear();
    showUpTo(0);
}

CurvePlot::Series &CurvePlot::seriesNamed(const QString &name)
{
    for (Series &series : m_series) {
        if (series.name == name)
            return series;
    }
    const QColor colour = theme::series[m_series.size() % theme::series.size()];
    QCPAxis *axis = yAxis;
    if (m_scale == Scale::Separate) {
        if (!m_series.isEmpty())
            styleAxis(axis = axisRect()->addAxis(QCPAxis::atRight));
        axis->setTickLabelColor(colour.darker(115));
        axis->setPadding(4);
        axis->setLowerEnding({});
        axis->setUpperEnding({});
    }
    QCPGraph *graph = addGraph(xAxis, axis);
    graph->setPen(QPen(colour, 1.8));
    return m_series.emplace_back(Series{name, graph, {}});
}

void CurvePlot::addPoint(const QString &name, qint64 step, double seconds, double value)
{
    Series &series = seriesNamed(name);
    series.steps.append(step);
    series.graph->addData(seconds, value);
    // Wide lines through many points take long to draw, and few points are hard to see without dots.
    const qsizetype count = series.steps.size();
    if (count == 1)
        series.graph->setScatterStyle({QCPScatterStyle::ssDisc, 4});
    if (count == 12)
        series.graph->setScatterStyle({});
    if (count == 200 && m_scale == Scale::Separate)
        series.graph->setPen(QPen(series.graph->pen().color(), 1));
}

void CurvePlot::markStage(const QString &title, double seconds)
{
    m_stages.append({title, seconds});
}

void CurvePlot::setLevel(const QString &name, double value)
{
    m_levels.removeIf([&](const Mark &level) { return level.name == name; });
    m_levels.append({name, value});
}

void CurvePlot::showUpTo(double seconds)
{
    Legend entries;
    for (const Series &series : m_series)
        entries.append({series.name, series.graph->pen().color()});
    for (qsizetype i = 0; i < m_levels.size(); ++i)
        entries.append({m_levels[i].name, levelColour(i), LegendEntry::Mark::DashedLine});
    setLegend(entries);
    xAxis->setRange(0, std::max(seconds * 1.02, 0.1));
    fitValueAxes();
    redraw();
}

void CurvePlot::fitValueAxes()
{
    QHash<QCPAxis *, QCPRange> ranges;
    const auto include = [&](QCPAxis *axis, const QCPRange &range) {
        ranges[axis] = ranges.value(axis, range).expanded(range);
    };
    const QCP::SignDomain signs = m_scale == Scale::Logarithmic ? QCP::sdPositive : QCP::sdBoth;
    for (const Series &series : m_series) {
        bool found = false;
        if (const QCPRange range = series.graph->getValueRange(found, signs); found)
            include(series.graph->valueAxis(), range);
    }
    for (const Mark &level : m_levels) {
        if (level.place > 0)
            include(yAxis, {level.place, level.place});
    }
    for (const auto &[axis, range] : ranges.asKeyValueRange()) {
        const double room = std::max({0.06 * range.size(), 0.01 * std::abs(range.upper), 1e-12});
        if (m_scale == Scale::Percent)
            axis->setRange(0, PercentTicker::ceiling(range.upper));
        else if (m_scale == Scale::Logarithmic)
            axis->setRange(range.lower / 1.5, std::max(range.upper * 1.5, range.lower * 12));
        else
            axis->setRange(range.lower - room, range.upper + room);
    }
}

void CurvePlot::paintBehind(QPainter &painter)
{
    const QRectF area = axisRect()->rect();
    painter.setFont(theme::font(10));
    for (qsizetype i = 0; i < m_stages.size(); ++i) {
        const double left = xAxis->coordToPixel(m_stages[i].place);
        const double right = i + 1 < m_stages.size() ? xAxis->coordToPixel(m_stages[i + 1].place) : area.right();
        painter.setPen(QPen(theme::rule, 1, Qt::DotLine));
        painter.drawLine(QPointF(left, area.top() - 13), QPointF(left, area.bottom()));
        // A stage too short for its name keeps only its line. The last may run on into the margin.
        const double room = (i + 1 < m_stages.size() ? right : viewport().right()) - left - 4;
        painter.setPen(theme::mutedInk);
        if (painter.fontMetrics().horizontalAdvance(m_stages[i].name) <= room)
            painter.drawText(QPointF(left + 3, area.top() - 4), m_stages[i].name);
    }
}

void CurvePlot::paintInFront(QPainter &painter)
{
    for (qsizetype i = 0; i < m_levels.size(); ++i) {
        const double y = yAxis->coordToPixel(m_levels[i].place);
        painter.setPen(QPen(levelColour(i), 1.2, Qt::DashLine));
        if (y >= axisRect()->top() && y <= axisRect()->bottom() + 1)
            painter.drawLine(QPointF(axisRect()->left(), y), QPointF(axisRect()->right(), y));
    }
}

Table CurvePlot::figureTable() const
{
    Table table{{"series", "stage", "step", "seconds", "value"}};
    for (const Series &series : m_series) {
        for (int i = 0; i < series.graph->dataCount(); ++i) {
            const QCPGraphData point = *series.graph->data()->at(i);
            QString stage;
            for (const Mark &mark : m_stages)
                stage = mark.place < point.key ? mark.name : stage;
            table.rows.push_back({series.name.toStdString(), stage.toStdString(), static_cast<double>(series.steps[i]),
                                  point.key, point.value});
        }
    }
    for (const Mark &level : m_levels)
        table.rows.push_back({level.name.toStdString(), "", "", "", level.place});
    return table;
}

} // namespace alignscope
