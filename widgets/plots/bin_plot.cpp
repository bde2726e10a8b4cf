#include "widgets/plots/bin_plot.h"

#include "widgets/plots/theme.h"
#include "widgets/plots/tickers.h"

namespace alignscope {
namespace {

QString shortCount(Index count)
{
    return count < 1000 ? QString::number(count)
                        : QString::number(static_cast<double>(count) / 1000, 'g', count < 10000 ? 2 : 4) + 'k';
}

QCPBars *addBars(QCustomPlot *plot, const QColor &colour)
{
    auto *bars = new QCPBars(plot->xAxis, plot->yAxis);
    bars->setPen(Qt::NoPen);
    bars->setBrush(colour);
    bars->setWidth(0.34);
    return bars;
}

} // namespace

BinPlot::BinPlot(QWidget *parent)
    : Plot(parent), m_currentBars(addBars(this, theme::blue)), m_baselineBars(addBars(this, theme::grey))
{
    xAxis->setLabel("Rank by frequency, up to");
    yAxis->setTicker(QSharedPointer<PercentTicker>::create());
}

void BinPlot::setBins(std::vector<FrequencyBin> current, std::vector<FrequencyBin> baseline)
{
    m_current = std::move(current);
    m_baseline = std::move(baseline);
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    const double offset = m_baseline.empty() ? 0 : 0.18;
    double highest = 0;
    const auto fill = [&](QCPBars *bars, const std::vector<FrequencyBin> &bins, double shift) {
        bars->data()->clear();
        for (int i = 0; i < std::ssize(bins); ++i) {
            bars->addData(i + shift, bins[i].precision.at1);
            ticker->addTick(i, shortCount(bins[i].to));
            highest = std::max(highest, bins[i].precision.at1);
        }
    };
    fill(m_currentBars, m_current, -offset);
    fill(m_baselineBars, m_baseline, offset);

    Legend entries{{"This map", theme::blue, LegendEntry::Mark::Box}};
    if (!m_baseline.empty())
        entries.append({"Least squares", theme::grey, LegendEntry::Mark::Box});
    setLegend(entries);
    xAxis->setTicker(ticker);
    xAxis->setRange(-0.6, static_cast<double>(ticker->ticks().size()) - 0.4);
    yAxis->setRange(0, PercentTicker::ceiling(highest));
    redraw();
}

Table BinPlot::figureTable() const
{
    Table table{{"map", "from", "to", "queries", "p_at_1", "p_at_5", "p_at_10"}};
    for (const auto *bins : {&m_current, &m_baseline}) {
        for (const auto &[from, to, precision] : *bins) {
            table.rows.push_back({bins == &m_current ? "this map" : "least squares", static_cast<double>(from),
                                  static_cast<double>(to), static_cast<double>(precision.queries), precision.at1,
                                  precision.at5, precision.at10});
        }
    }
    return table;
}

} // namespace alignscope
