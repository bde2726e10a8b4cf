#include "widgets/toy/plane_view.h"

#include "widgets/plots/theme.h"

#include <QMouseEvent>

namespace alignscope {
namespace {

constexpr int indent = 12;

} // namespace

PlaneView::PlaneView(QWidget *parent) : GlView(parent) { }

void PlaneView::setLegend(Legend entries)
{
    m_legend = std::move(entries);
    fitViewport();
}

void PlaneView::frame(const QRectF &world)
{
    m_camera.frame(world);
    update();
}

void PlaneView::fitViewport()
{
    m_camera.setViewport(QRectF(QPointF(), canvas())
                             .adjusted(indent, legendHeight(m_legend, canvas().width() - 2 * indent) + 6, -indent, -8));
}

PlaneView::Style PlaneView::dotStyle(const QColor &colour, Index count) const
{
    const double pixelsEach =
        canvas().width() * canvas().height() * std::pow(m_camera.zoomLevel(), 2) / static_cast<double>(count + 1);
    return {theme::withAlpha(colour, std::clamp(0.11 * std::sqrt(pixelsEach), 0.35, 0.8)),
            std::clamp(1.25 * std::pow(pixelsEach, 0.22), 2.2, 7.0)};
}

void PlaneView::restyle()
{
    fitViewport();
    update();
}

void PlaneView::createScene()
{
    build(m_program, "points", "points");
}

void PlaneView::drawPoints(PointBuffer &points, const Style &style, double scale, const QMatrix4x4 &turn)
{
    if (points.count() == 0)
        return;
    glEnable(GL_PROGRAM_POINT_SIZE);
    m_program.bind();
    m_program.setUniformValue("toClip", m_camera.toClip(canvas()) * turn);

    m_program.setUniformValue("colour", style.colour);
    m_program.setUniformValue("diameter", static_cast<float>(style.diameter * scale));
    points.bind(m_program);
    glDrawArrays(style.diameter > 0 ? GL_POINTS : GL_LINES, 0, static_cast<int>(points.count()));
}

void PlaneView::paintOverlay(QPainter &painter)
{
    const int room = canvas().width() - 2 * indent;
    painter.fillRect(0, 0, canvas().width(), legendHeight(m_legend, room) + 4, theme::withAlpha(colours().paper, 0.88));
    paintLegend(painter, m_legend, {indent, 2}, room, colours());
}

void PlaneView::mousePressEvent(QMouseEvent *event)
{
    m_lastPixel = onCanvas(event->position());
}

void PlaneView::mouseMoveEvent(QMouseEvent *event)
{
    if (event->buttons() == Qt::NoButton)
        return;
    m_camera.pan(onCanvas(event->position()) - std::exchange(m_lastPixel, onCanvas(event->position())));
    update();
}

void PlaneView::mouseDoubleClickEvent(QMouseEvent *event)
{
    m_lastPixel = onCanvas(event->position());
    m_camera.reset();
    update();
}

void PlaneView::wheelEvent(QWheelEvent *event)
{
    m_camera.zoom(std::pow(1.0015, event->angleDelta().y()), onCanvas(event->position()));
    update();
}

void PlaneView::resizeEvent(QResizeEvent *event)
{
    fitViewport();
    GlView::resizeEvent(event);
}

} // namespace alignscope
