#include "widgets/plots/heat_map_plot.h"

#include "widgets/plots/theme.h"
#include "widgets/plots/tickers.h"

namespace alignscope {

HeatMapPlot::HeatMapPlot(QWidget *parent) : Plot(parent), m_map(new QCPColorMap(xAxis, yAxis))
{
    useAngleAxis();
    yAxis->setTicker(QSharedPointer<PowerTicker>::create());
    axisRect()->setMinimumMargins({64, 6, 22, 6});
    QCPColorGradient gradient;
    for (int stop = 0; stop <= 8; ++stop)
        gradient.setColorStopAt(stop / 8.0, theme::ramp(stop / 8.0));
    m_map->setGradient(gradient);
    m_map->setDataRange({0, 1});
    makeLegendInert();
    setLegend({{"Lowest of its row", theme::ramp(0), LegendEntry::Mark::Box},
               {"Highest", theme::ramp(1).darker(106), LegendEntry::Mark::Box}});
}

void HeatMapPlot::setGrid(const LossGrid &grid)
{
    m_grid = grid;
    const LossGrid shown = grid.stretched();
    const auto angles = static_cast<int>(shown.rows.front().size());
    const auto rows = static_cast<int>(shown.rows.size());
    const QCPRange settings(std::log10(grid.settings.front()), std::log10(grid.settings.back()));
    m_map->data()->setSize(angles + 1, rows);
    m_map->data()->setRange({0, 360}, settings);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column <= angles; ++column)
            m_map->data()->setCell(column, row, shown.rows[row][column % angles]);
    }
    yAxis->setRange(settings.lower - 1e-6, settings.upper + 1e-6);
    yAxis->setLabel(QString::fromStdString(grid.setting));
    setPlaceholder({});
}

void HeatMapPlot::setCursorAt(double degrees, double setting)
{
    m_cursor = {degrees, std::log10(std::max(setting, 1e-300))};
    redraw();
}

void HeatMapPlot::paintInFront(QPainter &painter)
{
    if (!yAxis->range().contains(m_cursor.y()))
        return;
    const QPointF at(xAxis->coordToPixel(m_cursor.x()), yAxis->coordToPixel(m_cursor.y()));
    painter.setPen(QPen(theme::withAlpha(colours().paper, 0.85), 1, Qt::DashLine));
    painter.drawLine(QPointF(axisRect()->left(), at.y()), QPointF(axisRect()->right(), at.y()));
    painter.setPen(QPen(colours().paper, 1.5));
    painter.setBrush(theme::marker);
    painter.drawEllipse(at, 5, 5);
}

} // namespace alignscope
