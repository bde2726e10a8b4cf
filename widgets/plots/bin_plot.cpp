#include "widgets/plots/bin_plot.h"

#include "widgets/plots/theme.h"
#include "widgets/plots/tickers.h"

namespace alignscope {
namespace {

QCPBars *addBars(QCustomPlot *plot, const QString &name, const QColor &colour)
{
    auto *bars = new QCPBars(plot->xAxis, plot->yAxis);
    bars->setName(name);
    bars->setPen(Qt::NoPen);
    bars->setBrush(colour);
    bars->setWidth(0.34);
    return bars;
}

} // namespace

BinPlot::BinPlot(QWidget *parent)
    : Plot(parent), m_currentBars(addBars(this, "This map", theme::blue)),
      m_baselineBars(addBars(this, "Least squares", theme::grey))
{

    yAxis->setTicker(QSharedPointer<PercentTicker>::create());
}

void BinPlot::setBins(const QString &axisLabel, std::vector<std::string> keyHeader, std::vector<Bin> bins)
{
    m_keyHeader = std::move(keyHeader);
    m_bins = std::move(bins);
    const bool hasBaseline = !m_bins.empty() && m_bins.front().baseline;
    const double offset = hasBaseline ? 0.18 : 0;
    double highest = 0;
    m_currentBars->data()->clear();
    m_baselineBars->data()->clear();
    for (int i = 0; i < std::ssize(m_bins); ++i) {
        m_currentBars->addData(i - offset, m_bins[i].current.at1);
        if (m_bins[i].baseline)
            m_baselineBars->addData(i + offset, m_bins[i].baseline->at1);
        highest = std::max({highest, m_bins[i].current.at1, m_bins[i].baseline.value_or(Precision()).at1});
    }

    Legend entries{{m_currentBars->name(), theme::blue, LegendEntry::Mark::Box}};
    if (hasBaseline)
        entries.append({m_baselineBars->name(), theme::grey, LegendEntry::Mark::Box});
    setLegend(entries);
    xAxis->setLabel(axisLabel);
    xAxis->setRange(-0.6, static_cast<double>(m_bins.size()) - 0.4);
    yAxis->setRange(0, PercentTicker::ceiling(highest));
    setPlaceholder({});
}

/// Names that do not fit side by side are slanted, and cut short.
void BinPlot::updateLayout()
{
    const QFontMetrics metrics(xAxis->tickLabelFont());
    const int room = (viewport().width() - 70) / std::max(1, static_cast<int>(m_bins.size())) - 4;
    const bool slanted =
        room < 48
        && std::any_of(
            m_bins.begin(), m_bins.end(), [&](const Bin &bin) { return metrics.horizontalAdvance(bin.name) > room; });
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (int i = 0; i < std::ssize(m_bins); ++i)
        ticker->addTick(i, metrics.elidedText(m_bins[i].name, Qt::ElideMiddle, slanted ? 64 : room));
    xAxis->setTicker(ticker);
    xAxis->setTickLabelRotation(slanted ? -35 : 0);
    Plot::updateLayout();
}

Table BinPlot::figureTable() const
{
    Table table{{"map"}};
    table.header.insert(table.header.end(), m_keyHeader.begin(), m_keyHeader.end());
    table.header.insert(table.header.end(), {"queries", "p_at_1", "p_at_5", "p_at_10"});
    const auto add = [&](const char *map, const Bin &bin, const Precision &precision) {
        std::vector<Table::Cell> &cells = table.rows.emplace_back(1, map);
        cells.insert(cells.end(), bin.key.begin(), bin.key.end());
        cells.insert(cells.end(),
                     {static_cast<double>(precision.queries), precision.at1, precision.at5, precision.at10});
    };
    for (const Bin &bin : m_bins)
        add("this map", bin, bin.current);
    for (const Bin &bin : m_bins) {
        if (bin.baseline)
            add("least squares", bin, *bin.baseline);
    }
    return table;
}

} // namespace alignscope
