#pragma once

#include "widgets/plots/figure.h"
#include "widgets/plots/legend.h"

#include <qcustomplot.h>

#include <optional>

namespace alignscope {

/// A QCustomPlot in the application's style, with a legend above it and an empty state. It needs no OpenGL.
/// A click on a legend entry hides the plottables that have its text as their name, and another shows them again.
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

    bool isEntryHidden(const QString &text) const { return m_hiddenEntries.contains(text); }
    /// Where a legend entry is in the widget. Null if there is none with that text.
    QRect entryPlace(const QString &text) const;

    void paintFigure(QCPPainter &painter, QSize size, double rasterScale) override;
    bool isEmpty() const override { return !m_placeholder.isEmpty(); }

protected:
    void restyle() override;
    void styleAxis(QCPAxis *axis) const;
    /// Labels the x axis in degrees, from `from` to `from` + 360.
    void useAngleAxis(double from = 0);
    void setLegend(Legend entries) { m_legend = std::move(entries); }
    /// For a legend that only explains colours.
    void makeLegendInert() { m_legendIsInert = true; }
    /// Called after an entry was hidden or shown.
    virtual void refitToShownEntries() { }
    /// Whether it has so little height that it must do with fewer ticks and labels.
    bool isLow() const { return viewport().height() < 170; }
    /// Many calls in one turn of the event loop cost one redraw.
    void redraw() { replot(rpQueuedReplot); }

    /// For marks that are no QCustomPlot items: behind the grid, and over everything.
    virtual void paintBehind(QPainter &) { }
    virtual void paintInFront(QPainter &) { }

    void updateLayout() override;
    bool event(QEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    class PaintLayer;

    void colourAxis(QCPAxis *axis) const;
    int headingHeight() const { return m_heading.isEmpty() ? 0 : 22; }
    void paintTop(QPainter &painter);
    Legend shownLegend() const;
    /// The text of the entry there that can be clicked, or an empty one.
    QString entryAt(QPoint pixel) const;
    void toggleEntry(const QString &text);

    Legend m_legend;
    QSet<QString> m_hiddenEntries;
    bool m_legendIsInert = false;
    bool m_pressedOnLegend = false;
    bool m_exporting = false;
    std::optional<QCursor> m_cursorOffLegend; ///< Set while the pointer is on an entry.
    QString m_placeholder;
    QString m_heading;
};

} // namespace alignscope
