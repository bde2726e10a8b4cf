#include "widgets/toy/surface_view.h"

#include "widgets/plots/theme.h"
#include "widgets/plots/tickers.h"

namespace alignscope {
namespace {

constexpr double halfLength = 1.15;
constexpr double halfDepth = 0.8;
constexpr double halfHeight = 0.2;

/// Each argument runs from 0 to 1 across the surface's box.
QVector3D inBox(double angle, double setting, double loss)
{
    return {static_cast<float>((2 * angle - 1) * halfLength), static_cast<float>((2 * setting - 1) * halfDepth),
            static_cast<float>((2 * loss - 1) * halfHeight)};
}

} // namespace

SurfaceView::SurfaceView(QWidget *parent) : GlView(parent)
{
    setCursor(Qt::OpenHandCursor);
}

SurfaceView::~SurfaceView()
{
    makeCurrent();
}

void SurfaceView::setGrid(const LossGrid &grid)
{
    constexpr int columns = 120;
    m_grid = grid;
    const LossGrid shown = grid.stretched();
    const auto rows = static_cast<int>(shown.rows.size());
    std::vector<Vertex> nodes;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const double loss = valueAt(shown.rows[row], 360.0 * column / columns);
            const QColor colour = theme::ramp(loss);
            nodes.push_back({inBox(column / double{columns}, row / (rows - 1.0), loss),
                             {colour.redF(), colour.greenF(), colour.blueF()}});
        }
    }
    m_triangles.clear();
    for (int corner = 0; corner < (rows - 1) * (columns + 1); ++corner) {
        if (corner % (columns + 1) == columns)
            continue;
        for (const int offset : {0, 1, columns + 1, 1, columns + 2, columns + 1})
            m_triangles.push_back(nodes[corner + offset]);
    }
    m_uploaded = false;
    update();
}

void SurfaceView::createScene()
{
    build(m_program, "surface", "surface");
    m_buffer.create();
}

void SurfaceView::drawScene(double)
{
    constexpr int stride = sizeof(Vertex);
    const auto count = static_cast<int>(m_triangles.size());
    m_buffer.bind();
    if (!std::exchange(m_uploaded, true))
        m_buffer.allocate(m_triangles.data(), count * stride);
    m_program.bind();
    m_program.setUniformValue("toClip", m_camera.toClip(canvas()));
    for (const int attribute : {0, 1}) {
        m_program.enableAttributeArray(attribute);
        m_program.setAttributeBuffer(attribute, GL_FLOAT, attribute * stride / 2, 3, stride);
    }
    glEnable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLES, 0, count);
    glDisable(GL_DEPTH_TEST);
}

void SurfaceView::paintOverlay(QPainter &painter)
{
    if (m_grid.rows.empty())
        return;
    const auto onFloor = [&](double angle, double setting) {
        return m_camera.toPixel(inBox(angle, setting, 0), canvas());
    };
    // Labels go on the two edges of the floor that are nearer, which are the lower ones in the picture.
    const double front = onFloor(0.5, 0).y() > onFloor(0.5, 1).y() ? 0 : 1;
    const double side = onFloor(0, 0.5).y() > onFloor(1, 0.5).y() ? 0 : 1;
    const auto label = [&](QPointF at, QPointF inner, double distance, const QString &text) {
        const QLineF outward = QLineF(inner, at).unitVector();
        const QPointF centre = at + QPointF(1.7 * outward.dx(), outward.dy()) * distance;
        painter.drawText(QRectF(centre - QPointF(60, 8), QSizeF(120, 16)), Qt::AlignCenter, text);
    };
    painter.setPen(QPen(colours().rule, 1.2));
    painter.drawLine(onFloor(0, front), onFloor(1, front));
    painter.drawLine(onFloor(side, 0), onFloor(side, 1));
    painter.setPen(colours().mutedInk);
    painter.setFont(theme::font(11));
    for (int degrees = 0; degrees <= 360; degrees += 90)
        label(onFloor(degrees / 360.0, front), onFloor(degrees / 360.0, 0.5), 11, QString("%1°").arg(degrees));
    label(onFloor(0.5, front), onFloor(0.5, 0.5), 28, "Angle");

    const double low = std::log10(m_grid.settings.front());
    const double high = std::log10(m_grid.settings.back());
    for (int power = qCeil(low + 0.3); power <= high + 1e-6; power += 2) {
        const double place = (power - low) / (high - low);
        label(onFloor(side, place), onFloor(0.5, place), 14, PowerTicker::label(power));
    }
    label(onFloor(side, 0.5), onFloor(0.5, 0.5), 42, QString::fromStdString(m_grid.setting));
}

void SurfaceView::mousePressEvent(QMouseEvent *event)
{
    m_lastPixel = onCanvas(event->position());
}

void SurfaceView::mouseMoveEvent(QMouseEvent *event)
{
    m_camera.orbit(onCanvas(event->position()) - std::exchange(m_lastPixel, onCanvas(event->position())));
    update();
}

void SurfaceView::mouseDoubleClickEvent(QMouseEvent *event)
{
    m_lastPixel = onCanvas(event->position());
    m_camera = {};
    update();
}

void SurfaceView::wheelEvent(QWheelEvent *event)
{
    m_camera.zoom(std::pow(1.001, event->angleDelta().y()));
    update();
}

} // namespace alignscope
