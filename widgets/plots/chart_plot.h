#pragma once

#include "core/analysis/chart.h"
#include "widgets/plots/plot.h"

namespace alignscope {

/// Draws a Chart.
class ChartPlot : public Plot
{
    Q_OBJECT

public:
    explicit ChartPlot(QWidget *parent = nullptr);

    void setChart(Chart chart);
    const Chart &chart() const { return m_chart; }
    Table figureTable() const override { return chartTable({m_chart}); }

protected:
    void paintInFront(QPainter &painter) override;
    void refitToShownEntries() override { fitAxes(); }
    void updateLayout() override;

private:
    void addLine(const Chart::Series &series, const QColor &colour);
    void addBars(const Chart::Series &series, const QColor &colour, int place, int count);
    void fitAxes();

    Chart m_chart;
    QRectF m_extent; ///< What the axes must span at least.
};

} // namespace alignscope
