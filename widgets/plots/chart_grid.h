#pragma once

#include "core/analysis/chart.h"
#include "widgets/plots/figure.h"

#include <QWidget>

namespace alignscope {

class ChartPlot;

/// Several charts as one figure, two in a row.
class ChartGrid : public QWidget, public Figure
{
    Q_OBJECT

public:
    explicit ChartGrid(QWidget *parent = nullptr);

    void setCharts(const std::vector<Chart> &charts);
    /// Shown in place of the charts.
    void setPlaceholder(const QString &text);

    bool isEmpty() const override;
    void paintFigure(QCPPainter &painter, QSize size, double rasterScale) override;
    Table figureTable() const override;

protected:
    void restyle() override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void arrange(size_t count);
    QRect cell(size_t index, QSize whole) const;

    std::vector<ChartPlot *> m_plots;
};

} // namespace alignscope
