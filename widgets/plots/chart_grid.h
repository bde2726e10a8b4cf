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

    /// The caption, of up to two lines, stands above them.
    void setCharts(const std::vector<Chart> &charts, const QString &caption = {});
    const QString &caption() const { return m_caption; }
    /// Shown in place of the charts.
    void setPlaceholder(const QString &text);

    bool isEmpty() const override;
    void paintFigure(QCPPainter &painter, QSize size, double rasterScale) override;
    Table figureTable() const override;

protected:
    void restyle() override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void arrange(size_t count);
    QRect cell(size_t index, QSize whole, double scale) const;
    void paintCaption(QPainter &painter, int width) const;

    std::vector<ChartPlot *> m_plots;
    QString m_caption;
};

} // namespace alignscope
