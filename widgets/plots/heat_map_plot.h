#pragma once

#include "core/analysis/landscape.h"
#include "widgets/plots/plot.h"

namespace alignscope {

/// A loss over the angle and one more setting, each row from its own lowest (dark) to its highest (light).
class HeatMapPlot : public Plot
{
    Q_OBJECT

public:
    explicit HeatMapPlot(QWidget *parent = nullptr);

    void setGrid(const LossGrid &grid);
    /// Where the lab stands now.
    void setCursorAt(double degrees, double setting);

    Table figureTable() const override { return m_grid.table(); }

protected:
    void paintInFront(QPainter &painter) override;

private:
    QCPColorMap *m_map;
    LossGrid m_grid;
    QPointF m_cursor;
};

} // namespace alignscope
