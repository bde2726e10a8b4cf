#include "widgets/plots/plot.h"

#include "widgets/plots/theme.h"

#include <QMenu>
#include <QScopedValueRollback>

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
    setMinimumSize(200, 84);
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
    axis->setNumberPrecision(6);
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
    setBufferDevicePixelRatio(devicePixelRatioF() * zoom());
    setViewport({QPoint(), size() / zoom()});
    redraw();
}

void Plot::resizeEvent(QResizeEvent *)
{
    setViewport({QPoint(), size() / zoom()});
    replot(rpQueuedRefresh);
}

/// With a zoom, the plot is laid out smaller than the widget, and its buffers have that many more pixels.
void Plot::paintEvent(QPaintEvent *event)
{
    if (zoom() == 1) {
        QCustomPlot::paintEvent(event);
        return;
    }
    QCPPainter painter(this);
    painter.fillRect(rect(), colours().paper);
    painter.scale(zoom(), zoom());
    for (const auto &buffer : std::as_const(mPaintBuffers))
        buffer->draw(&painter);
}

/// An export lists only what it shows.
Legend Plot::shownLegend() const
{
    Legend entries = m_legend;
    for (LegendEntry &entry : entries)
        entry.hidden = isEntryHidden(entry.text);
    entries.removeIf([this](const LegendEntry &entry) { return entry.hidden && m_exporting; });
    return entries;
}

QRect Plot::entryPlace(const QString &text) const
{
    const QList<QRect> places = legendPlaces(m_legend, viewport().width() - 2 * legendIndent);
    for (qsizetype i = 0; i < places.size(); ++i) {
        if (m_legend[i].text == text)
            return QTransform::fromScale(zoom(), zoom())
                .mapRect(places[i].translated(legendIndent, headingHeight() + 2));
    }
    return {};
}

QString Plot::entryAt(QPoint pixel) const
{
    for (const LegendEntry &entry : m_legend) {
        if (!m_legendIsInert && !isEmpty() && entryPlace(entry.text).contains(pixel))
            return entry.text;
    }
    return {};
}

void Plot::toggleEntry(const QString &text)
{
    if (!m_hiddenEntries.remove(text))
        m_hiddenEntries.insert(text);
    refitToShownEntries();
    redraw();
}

/// What begins on the legend never reaches the plot's own handling of the mouse.
bool Plot::event(QEvent *event)
{
    const QEvent::Type type = event->type();
    const bool isPress = type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick;
    if (!isPress && type != QEvent::MouseMove && type != QEvent::MouseButtonRelease)
        return QCustomPlot::event(event);
    const auto *mouse = static_cast<QMouseEvent *>(event);
    const QPoint pixel = mouse->position().toPoint();
    const QString entry = entryAt(pixel);
    if (!entry.isEmpty() && !m_cursorOffLegend) {
        m_cursorOffLegend = cursor();
        setCursor(Qt::PointingHandCursor);
    } else if (entry.isEmpty() && m_cursorOffLegend) {
        setCursor(*m_cursorOffLegend);
        m_cursorOffLegend.reset();
    }
    if (isPress) {
        m_pressedOnLegend = pixel.y() < zoom() * plotLayout()->margins().top() || !entry.isEmpty();
        if (!entry.isEmpty() && mouse->button() == Qt::LeftButton)
            toggleEntry(entry);
    }
    return m_pressedOnLegend || QCustomPlot::event(event);
}

/// The legend, for the keyboard.
void Plot::contextMenuEvent(QContextMenuEvent *event)
{
    if (m_legendIsInert || isEmpty() || m_legend.isEmpty())
        return;
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const LegendEntry &entry : std::as_const(m_legend)) {
        QAction *action = menu->addAction(QString(entry.text).replace('&', "&&"), this,
                                          [this, text = entry.text] { toggleEntry(text); });
        action->setCheckable(true);
        action->setChecked(!isEntryHidden(entry.text));
    }
    menu->popup(event->globalPos());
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
    for (int i = 0; i < plottableCount(); ++i)
        plottable(i)->setVisible(!isEntryHidden(plottable(i)->name()));
    for (QCPAxis *axis : axisRect()->axes(QCPAxis::atLeft | QCPAxis::atRight))
        axis->ticker()->setTickCount(isLow() ? 2 : 4);
    xAxis->setPadding(isLow() ? 0 : 5);
    plotLayout()->setAutoMargins(QCP::msNone);
    plotLayout()->setMargins(
        {0, headingHeight() + legendHeight(shownLegend(), viewport().width() - 2 * legendIndent) + 4, 0, 0});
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
        paintLegend(painter, shownLegend(), {legendIndent, headingHeight() + 2}, viewport().width() - 2 * legendIndent,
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
    const QScopedValueRollback exporting(m_exporting, true);
    toPainter(&painter, size.width(), size.height());
    redraw();
}

} // namespace alignscope
