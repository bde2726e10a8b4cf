#include "widgets/plots/chart_grid.h"

#include "widgets/plots/chart_plot.h"
#include "widgets/plots/theme.h"

#include <algorithm>

namespace alignscope {
namespace {

constexpr int captionHeight = 36;

} // namespace

ChartGrid::ChartGrid(QWidget *parent) : QWidget(parent)
{
    setMinimumSize(200, 130);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    arrange(1);
}

void ChartGrid::arrange(size_t count)
{
    for (; m_plots.size() > count; m_plots.pop_back())
        delete m_plots.back();
    while (m_plots.size() < count)
        m_plots.emplace_back(new ChartPlot(this))->setMinimumSize(1, 1);
    for (size_t i = 0; i < count; ++i) {
        m_plots[i]->setGeometry(cell(i, size(), zoom()));
        m_plots[i]->setZoom(zoom());
        m_plots[i]->setColours(colours());
        m_plots[i]->show();
    }
}

QRect ChartGrid::cell(size_t index, QSize whole, double scale) const
{
    const int top = m_caption.isEmpty() ? 0 : qRound(captionHeight * scale);
    const int columns = m_plots.size() > 1 ? 2 : 1;
    const QSize one(whole.width() / columns, (whole.height() - top) / ((static_cast<int>(m_plots.size()) + 1) / 2));
    return {
        QPoint(static_cast<int>(index) % columns * one.width(), top + static_cast<int>(index) / columns * one.height()),
        one};
}

void ChartGrid::paintCaption(QPainter &painter, int width) const
{
    painter.setFont(theme::font(12));
    painter.setPen(colours().ink);
    painter.drawText(QRect(12, 2, width - 24, captionHeight - 2), Qt::AlignVCenter | Qt::TextWordWrap, m_caption);
}

void ChartGrid::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), colours().paper);
    painter.scale(zoom(), zoom());
    paintCaption(painter, qRound(width() / zoom()));
}

void ChartGrid::resizeEvent(QResizeEvent *)
{
    arrange(m_plots.size());
}

void ChartGrid::setCharts(const std::vector<Chart> &charts, const QString &caption)
{
    m_caption = caption;
    update();
    arrange(std::max<size_t>(charts.size(), 1));
    for (size_t i = 0; i < charts.size(); ++i)
        m_plots[i]->setChart(charts[i]);
}

void ChartGrid::setPlaceholder(const QString &text)
{
    m_caption.clear();
    arrange(1);
    m_plots.front()->setPlaceholder(text);
}

bool ChartGrid::isEmpty() const
{
    return m_plots.front()->isEmpty();
}

void ChartGrid::paintFigure(QCPPainter &painter, QSize size, double rasterScale)
{
    paintCaption(painter, size.width());
    for (size_t i = 0; i < m_plots.size(); ++i) {
        painter.save();
        painter.translate(cell(i, size, 1).topLeft());
        m_plots[i]->paintFigure(painter, cell(i, size, 1).size(), rasterScale);
        painter.restore();
    }
}

Table ChartGrid::figureTable() const
{
    std::vector<Chart> charts;
    charts.reserve(m_plots.size());
    for (const ChartPlot *plot : m_plots)
        charts.push_back(plot->chart());
    return chartTable(charts);
}

void ChartGrid::restyle()
{
    arrange(m_plots.size());
    update();
}

} // namespace alignscope
