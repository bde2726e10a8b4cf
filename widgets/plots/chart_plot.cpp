#include "widgets/plots/chart_plot.h"

#include "widgets/common/user_text.h"
#include "widgets/plots/shaded_table.h"
#include "widgets/plots/theme.h"
#include "widgets/plots/tickers.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace alignscope {
namespace {

void scaleAxis(QCPAxis *axis, Chart::Scale scale, QCPRange range, double room)
{
    const bool logarithmic = scale == Chart::Scale::Logarithmic;
    axis->setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    if (logarithmic)
        axis->setTicker(QSharedPointer<QCPAxisTickerLog>::create());
    else if (scale == Chart::Scale::Percent)
        axis->setTicker(QSharedPointer<PercentTicker>::create());
    else
        axis->setTicker(QSharedPointer<QCPAxisTicker>::create());
    axis->ticker()->setTickCount(4);

    if (logarithmic) {
        const double factor =
            std::max({std::pow(range.upper / range.lower, room), std::sqrt(12 * range.lower / range.upper), 1.05});
        axis->setRange(range.lower / factor, range.upper * factor);
    } else if (scale == Chart::Scale::Percent) {
        axis->setRange(0, PercentTicker::ceiling(range.upper));
    } else {
        room = std::max({room * range.size(), 0.01 * std::abs(range.upper), 1e-12});
        axis->setRange(range.lower == 0 ? 0 : range.lower - room, range.upper + room);
    }
}

} // namespace

ChartPlot::ChartPlot(QWidget *parent) : Plot(parent) { }

void ChartPlot::setChart(Chart chart)
{
    m_chart = std::move(chart);
    clearPlottables();
    const auto bars = std::count_if(m_chart.series.begin(), m_chart.series.end(),
                                    [](const Chart::Series &series) { return series.style == Chart::Style::Bars; });
    Legend entries;
    int barsSoFar = 0;
    xAxis->setVisible(!m_chart.tabular);
    yAxis->setVisible(!m_chart.tabular);
    for (const Chart::Series &series : std::span(m_chart.series).first(m_chart.tabular ? 0 : m_chart.series.size())) {
        // Once the colours run out, they come again paler.
        const auto index = static_cast<size_t>(entries.size());
        const QColor colour =
            theme::withAlpha(theme::series[index % theme::series.size()], index < theme::series.size() ? 1 : 0.45);
        using Mark = LegendEntry::Mark;
        const bool isBars = series.style == Chart::Style::Bars;
        entries.append({plainText(series.name), colour,
                        isBars                                     ? Mark::Box
                            : series.style == Chart::Style::Dots   ? Mark::Dot
                            : series.style == Chart::Style::Dashed ? Mark::DashedLine
                                                                   : Mark::Line});
        if (isBars)
            addBars(series, colour, barsSoFar++, static_cast<int>(bars));
        else
            addLine(series, colour);
    }
    setHeading(plainText(m_chart.title));
    setLegend(entries);
    xAxis->setLabel(plainText(m_chart.xLabel));
    yAxis->setLabel(plainText(m_chart.yLabel));
    fitAxes();
    setPlaceholder({});
}

void ChartPlot::addLine(const Chart::Series &series, const QColor &colour)
{
    QCPGraph *low = addGraph();
    QCPGraph *high = addGraph();
    QCPGraph *line = addGraph();
    for (const Chart::Point &point : series.points) {
        line->addData(point.x, point.y);
        if (!std::isnan(point.low)) {
            low->addData(point.x, point.low);
            high->addData(point.x, point.high);
        }
    }
    for (QCPGraph *part : {low, high, line})
        part->setName(plainText(series.name));
    low->setPen(Qt::NoPen);
    high->setPen(Qt::NoPen);
    high->setBrush(theme::withAlpha(colour, 0.18));
    high->setChannelFillGraph(low);
    line->setPen(QPen(colour, 1.8, series.style == Chart::Style::Dashed ? Qt::DashLine : Qt::SolidLine));
    if (series.style == Chart::Style::Marked || series.points.size() == 1)
        line->setScatterStyle({QCPScatterStyle::ssDisc, 5});
    if (series.style == Chart::Style::Dots) {
        line->setLineStyle(QCPGraph::lsNone);
        line->setAdaptiveSampling(false);
        line->setScatterStyle({QCPScatterStyle::ssDisc, 1.5});
    }
}

void ChartPlot::paintInFront(QPainter &painter)
{
    if (m_chart.tabular)
        paintShadedTable(painter, m_chart, viewport().adjusted(12, 28, -12, -8), colours());
}

void ChartPlot::updateLayout()
{
    Plot::updateLayout();
    // Other ranges have other tick labels, which may move the margins a little.
    for (int round = 0; m_chart.equalScales && round < 2; ++round) {
        const QSizeF area = axisRect()->size().expandedTo({1, 1});
        const QSizeF span = area.scaled(m_extent.size(), Qt::KeepAspectRatioByExpanding);
        xAxis->setRange(m_extent.center().x(), span.width(), Qt::AlignCenter);
        yAxis->setRange(m_extent.center().y(), span.height(), Qt::AlignCenter);
        Plot::updateLayout();
    }
}

void ChartPlot::addBars(const Chart::Series &series, const QColor &colour, int place, int count)
{
    auto *bars = new QCPBars(xAxis, yAxis);
    const double slot =
        m_chart.categories.empty() && series.points.size() > 1 ? series.points[1].x - series.points[0].x : 1;
    const double width = 0.8 * slot / count;
    bars->setName(plainText(series.name));
    bars->setPen(Qt::NoPen);
    bars->setBrush(colour);
    bars->setWidth(0.9 * width);
    for (const Chart::Point &point : series.points)
        bars->addData(point.x - 0.4 * slot + (place + 0.5) * width, point.y);
}

void ChartPlot::fitAxes()
{
    std::optional<QCPRange> x;
    std::optional<QCPRange> y;
    const auto include = [](std::optional<QCPRange> &range, double value, Chart::Scale scale) {
        if (std::isfinite(value) && (value > 0 || scale != Chart::Scale::Logarithmic))
            range = range.value_or(QCPRange(value, value)).expanded(value);
    };
    for (const Chart::Series &series : m_chart.series) {
        if (isEntryHidden(plainText(series.name)))
            continue;
        for (const Chart::Point &point : series.points) {
            include(x, point.x, m_chart.xScale);
            for (const double value :
                 {point.y, point.low, point.high, series.style == Chart::Style::Bars ? 0 : point.y})
                include(y, value, m_chart.yScale);
        }
    }
    scaleAxis(xAxis, m_chart.xScale, x.value_or(QCPRange(0.1, 1)), 0.02);
    scaleAxis(yAxis, m_chart.yScale, y.value_or(QCPRange(0.1, 1)), 0.06);
    m_extent = QRectF(xAxis->range().lower, yAxis->range().lower, xAxis->range().size(), yAxis->range().size());
    if (m_chart.categories.empty())
        return;
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (int i = 0; i < std::ssize(m_chart.categories); ++i)
        ticker->addTick(i, plainText(m_chart.categories[i]));
    xAxis->setTicker(ticker);
    xAxis->setRange(-0.5, static_cast<double>(m_chart.categories.size()) - 0.5);
}

} // namespace alignscope
