#pragma once

#include "widgets/plots/figure.h"
#include "widgets/plots/legend.h"

#include <qcustomplot.h>

namespace alignscope {

/// A QCustomPlot in the application's style, with a legend above it and an empty state. It needs no OpenGL.
class Plot : public QCustomPlot, public Figure
{
    Q_OBJECT

public:
    explicit Plot(QWidget *parent = nullptr);

    /// Shown in place of the plot, unless it is empty.
    void setPlaceholder(const QString &text);
    const QString &placeholder() const { return m_placeholder; }

    /// Above the legend, for a plot that has no card of its own.
    void setHeading(const QString &text) { m_heading = text; }

    void paintFigure(QCPPainter &painter, QSize size, double rasterScale) override;
    bool isEmpty() const override { return !m_placeholder.isEmpty(); }

protected:
    void restyle() override;
    void styleAxis(QCPAxis *axis) const;
    /// Labels the x axis in degrees, from `from` to `from` + 360.
    void useAngleAxis(double from = 0);
    void setLegend(Legend entries) { m_legend = std::move(entries); }
    /// Many calls in one turn of the event loop cost one redraw.
    void redraw() { replot(rpQueuedReplot); }

    /// For marks that are no QCustomPlot items: behind the grid, and over everything.
    virtual void paintBehind(QPainter &) { }
    virtual void paintInFront(QPainter &) { }

    void updateLayout() override;

private:
    class PaintLayer;

    void colourAxis(QCPAxis *axis) const;
    int headingHeight() const { return m_heading.isEmpty() ? 0 : 22; }
    void paintTop(QPainter &painter);

    Legend m_legend;
    QString m_placeholder;
    QString m_heading;
};

} // namespace alignscope
