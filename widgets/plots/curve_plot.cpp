#include "widgets/plots/curve_plot.h"

#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"
#include "widgets/plots/tickers.h"

namespace alignscope {
namespace {

QColor levelColour(qsizetype index, const Palette &colours)
{
    return index == 0 ? colours.mutedInk : theme::vermilion;
}

/// A curve keeps its colour whichever others a run has, and in whatever order they begin.
QColor curveColour(const QString &name)
{
    static const QHash<QString, QColor> known{
        {"P@1", theme::blue},           {"P@5", theme::vermilion},      {"P@10", theme::green},
        {"Squared error", theme::blue}, {"MMD²", theme::blue},          {"Paired", theme::vermilion},
        {"Agreement", theme::green},    {"Validation", theme::purple},  {"GAN", theme::orange},
        {"Critic", theme::series[5]},   {"Sinkhorn", theme::series[5]}, {"Reconstruction", theme::series[6]}};
    return known.value(name, QColor::fromHsl(qChecksum(name.toUtf8()) % 360, 130, 120));
}

} // namespace

CurvePlot::CurvePlot(Scale scale, QWidget *parent) : Plot(parent), m_scale(scale)
{
    xAxis->setTicker(QSharedPointer<SecondsTicker>::create());
    xAxis->ticker()->setTickCount(4);
    axisRect()->setMinimumMargins({12, 15, 18, 6});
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
    m_playhead.reset();
    refresh();
}

CurvePlot::Series &CurvePlot::seriesNamed(const QString &name)
{
    for (Series &series : m_series) {
        if (series.name == name)
            return series;
    }
    QCPAxis *axis = yAxis;
    if (m_scale == Scale::Separate) {
        if (!m_series.isEmpty())
            styleAxis(axis = axisRect()->addAxis(QCPAxis::atRight));

        axis->setPadding(4);
        axis->setLowerEnding({});
        axis->setUpperEnding({});
    }
    QCPGraph *graph = addGraph(xAxis, axis);
    graph->setName(name);
    graph->setPen(QPen(curveColour(name), 1.8));
    return m_series.emplace_back(Series{name, graph, {}});
}

void CurvePlot::showCurves(const std::vector<RunLog::Series> &curves, const RunLog &log)
{
    for (const auto &[name, samples] : curves) {
        Series &series = seriesNamed(plainText(name));
        for (size_t i = series.steps.size(); i < samples.size(); ++i)
            addSample(series, samples[i]);
    }
    m_stages.clear();
    for (const auto &[title, seconds] : log.stages)
        m_stages.append({plainText(title), seconds});
    xAxis->setRange(0, std::max(log.end.seconds * 1.02, 0.1));
    refresh();
}

void CurvePlot::addSample(Series &series, const RunLog::Sample &sample)
{
    series.steps.append(sample.moment.step);
    series.graph->addData(sample.moment.seconds, sample.value);
    // Wide lines through many points take long to draw, and few points are hard to see without dots.
    const qsizetype count = series.steps.size();
    if (count == 1)
        series.graph->setScatterStyle({QCPScatterStyle::ssDisc, 4});
    if (count == 12)
        series.graph->setScatterStyle({});
    if (count == 200 && m_scale == Scale::Separate)
        series.graph->setPen(QPen(series.graph->pen().color(), 1));
}

void CurvePlot::setPlayhead(std::optional<double> seconds)
{
    m_playhead = seconds;
    redraw();
}

void CurvePlot::restyle()
{
    Plot::restyle();
    refresh();
}

void CurvePlot::setLevel(const QString &name, double value)
{
    m_levels.removeIf([&](const Mark &level) { return level.name == name; });
    m_levels.append({name, value});
    refresh();
}

void CurvePlot::refresh()
{
    Legend entries;
    for (const Series &series : m_series) {
        const QColor colour = series.graph->pen().color();
        entries.append({series.name, colour});
        if (m_scale == Scale::Separate) {
            series.graph->valueAxis()->setTickLabelColor(colour.darker(colours().isDark() ? 75 : 115));
            series.graph->valueAxis()->setVisible(!isEntryHidden(series.name));
        }
    }
    for (qsizetype i = 0; i < m_levels.size(); ++i)
        entries.append({m_levels[i].name, levelColour(i, colours()), LegendEntry::Mark::DashedLine});
    setLegend(entries);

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
        if (const QCPRange range = series.graph->getValueRange(found, signs); found && !isEntryHidden(series.name))
            include(series.graph->valueAxis(), range);
    }
    for (const Mark &level : m_levels) {
        if (level.place > 0 && !isEntryHidden(level.name))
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
        painter.setPen(QPen(colours().rule, 1, Qt::DotLine));
        painter.drawLine(QPointF(left, area.top() - 13), QPointF(left, area.bottom()));
        // A stage too short for its name keeps only its line. The last may run on into a margin without an axis.
        const bool runsOn = i + 1 == m_stages.size() && (m_scale != Scale::Separate || m_series.size() < 2);
        const double room = (runsOn ? viewport().right() : right) - left - 4;
        painter.setPen(colours().mutedInk);
        if (painter.fontMetrics().horizontalAdvance(m_stages[i].name) <= room)
            painter.drawText(QPointF(left + 3, area.top() - 4), m_stages[i].name);
    }
}

void CurvePlot::paintInFront(QPainter &painter)
{
    if (m_playhead) {
        const double x = xAxis->coordToPixel(*m_playhead);
        painter.setPen(QPen(theme::marker, 1.5));
        painter.drawLine(QPointF(x, axisRect()->top()), QPointF(x, axisRect()->bottom()));
    }
    for (qsizetype i = 0; i < m_levels.size(); ++i) {
        const double y = yAxis->coordToPixel(m_levels[i].place);
        painter.setPen(QPen(levelColour(i, colours()), 1.2, Qt::DashLine));
        if (y >= axisRect()->top() && y <= axisRect()->bottom() + 1 && !isEntryHidden(m_levels[i].name))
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
