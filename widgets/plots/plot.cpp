#include "widgets/plots/plot.h"

#include "widgets/plots/theme.h"

namespace alignscope {
namespace {

constexpr int legendIndent = 12;

} // namespace

/// Calls a function to paint on one of QCustomPlot's layers.
class Plot::PaintLayer : public QCPLayerable
{
public:
    PaintLayer(Plot *plot, const QString &layerName, std::function<void(QPainter &)> paint)
        : QCPLayerable(plot, layerName), m_paint(std::move(paint))
    {
    }

protected:
    void applyDefaultAntialiasingHint(QCPPainter *painter) const override
    {
        painter->setRenderHint(QPainter::Antialiasing);
    }

    void draw(QCPPainter *painter) override { m_paint(*painter); }

private:
    std::function<void(QPainter &)> m_paint;
};

Plot::Plot(QWidget *parent) : QCustomPlot(parent)
{
    setBackground(colours().paper);
    setLocale(QLocale::c());
    setMinimumSize(200, 130);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    for (QCPAxis *axis : axisRect()->axes())
        styleAxis(axis);
    yAxis->grid()->setVisible(true);
    axisRect()->setMinimumMargins({12, 6, 18, 6});
    new PaintLayer(this, "background", [this](QPainter &painter) { paintBehind(painter); });
    new PaintLayer(this, "legend", [this](QPainter &painter) { paintTop(painter); });
}

void Plot::styleAxis(QCPAxis *axis) const
{
    const bool horizontal = axis->orientation() == Qt::Horizontal;
    colourAxis(axis);
    axis->setTickLength(0, horizontal ? 3 : 0);
    axis->setSubTicks(false);
    axis->setTickLabelFont(theme::font(11));

    axis->setTickLabelPadding(4);
    axis->setLabelFont(theme::font(11));

    axis->setLabelPadding(horizontal ? 2 : 7);
    axis->setNumberFormat("g");
    axis->setNumberPrecision(4);
    axis->ticker()->setTickCount(4);

    axis->grid()->setZeroLinePen(Qt::NoPen);
    axis->grid()->setVisible(false);
}

void Plot::colourAxis(QCPAxis *axis) const
{
    axis->setBasePen(axis->orientation() == Qt::Horizontal ? QPen(colours().rule) : QPen(Qt::NoPen));
    axis->setTickPen(QPen(colours().rule));
    axis->setTickLabelColor(colours().mutedInk);
    axis->setLabelColor(colours().mutedInk);
    axis->grid()->setPen(QPen(colours().grid));
}

void Plot::restyle()
{
    setBackground(colours().paper);
    for (QCPAxis *axis : axisRect()->axes())
        colourAxis(axis);
    redraw();
}

void Plot::useAngleAxis(double from)
{
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (int degrees = -180; degrees <= 360; degrees += 90)
        ticker->addTick(degrees, QString("%1°").arg(degrees));
    xAxis->setTicker(ticker);
    xAxis->setRange(from, from + 360);
    xAxis->setLabel("Angle, clockwise");
}

void Plot::setPlaceholder(const QString &text)
{
    m_placeholder = text;
    redraw();
}

void Plot::updateLayout()
{
    plotLayout()->setAutoMargins(QCP::msNone);
    plotLayout()->setMargins(
        {0, headingHeight() + legendHeight(m_legend, viewport().width() - 2 * legendIndent) + 4, 0, 0});
    QCustomPlot::updateLayout();
}

void Plot::paintTop(QPainter &painter)
{
    if (m_placeholder.isEmpty()) {
        paintInFront(painter);
        painter.setFont(theme::font(12, QFont::DemiBold));
        painter.setPen(colours().ink);
        if (!m_heading.isEmpty())
            painter.drawText(QPoint(legendIndent, 17), m_heading);
        paintLegend(painter, m_legend, {legendIndent, headingHeight() + 2}, viewport().width() - 2 * legendIndent,
                    colours());
        return;
    }
    painter.fillRect(viewport().adjusted(-1, -1, 1, 1), colours().paper);
    painter.setFont(theme::font());
    painter.setPen(colours().mutedInk);
    painter.drawText(viewport().adjusted(24, 0, -24, -12), Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
}

void Plot::paintFigure(QCPPainter &painter, QSize size, double)
{
    toPainter(&painter, size.width(), size.height());
    redraw();
}

} // namespace alignscope
