#include "widgets/scene/camera.h"

#include <algorithm>

namespace alignscope {

void PlaneCamera::frame(const QRectF &world)
{
    m_home = world;
    m_centre = world.center();
    m_zoom = 1;
}

void PlaneCamera::lookAt(QPointF centre, double zoom)
{
    m_centre = centre;
    m_zoom = std::clamp(zoom, 0.05, 2000.0);
}

void PlaneCamera::pan(QPointF pixels)
{
    m_centre -= QPointF(pixels.x(), -pixels.y()) / pixelsPerUnit();
}

void PlaneCamera::zoom(double factor, QPointF pixel)
{
    const QPointF held = toWorld(pixel);
    lookAt(m_centre, m_zoom * factor);
    m_centre += held - toWorld(pixel);
}

double PlaneCamera::pixelsPerUnit() const
{
    const auto fit = [](double pixels, double units) { return std::max(pixels, 1.0) / std::max(units, 1e-9); };
    return m_zoom * std::min(fit(m_viewport.width(), m_home.width()), fit(m_viewport.height(), m_home.height()));
}

QPointF PlaneCamera::toPixel(QPointF world) const
{
    const QPointF offset = (world - m_centre) * pixelsPerUnit();
    return m_viewport.center() + QPointF(offset.x(), -offset.y());
}

QPointF PlaneCamera::toWorld(QPointF pixel) const
{
    const QPointF offset = (pixel - m_viewport.center()) / pixelsPerUnit();
    return m_centre + QPointF(offset.x(), -offset.y());
}

QMatrix4x4 PlaneCamera::toClip(QSizeF widget) const
{
    QMatrix4x4 matrix;
    matrix.ortho(QRectF(toWorld({0, 0}), toWorld({widget.width(), widget.height()})));
    return matrix;
}

void OrbitCamera::orbit(QPointF pixels)
{
    m_azimuth += static_cast<float>(0.5 * pixels.x());
    m_elevation = std::clamp(m_elevation + static_cast<float>(0.5 * pixels.y()), 2.0F, 90.0F);
}

void OrbitCamera::zoom(double factor)
{
    m_zoom = std::clamp(m_zoom * static_cast<float>(factor), 0.5F, 4.0F);
}

QMatrix4x4 OrbitCamera::toClip(QSizeF widget) const
{
    const auto aspect = static_cast<float>(widget.width() / std::max(widget.height(), 1.0));
    QMatrix4x4 matrix;
    matrix.scale(m_zoom * std::min(1.0F, aspect / 1.5F), m_zoom * std::min(1.0F, aspect / 1.5F));
    matrix.perspective(22, aspect, 1, 12);
    matrix.translate(0, 0.1F, -6);
    matrix.rotate(m_elevation - 90, 1, 0, 0);
    matrix.rotate(m_azimuth, 0, 0, 1);
    return matrix;
}

QPointF OrbitCamera::toPixel(const QVector3D &point, QSizeF widget) const
{
    const QVector3D clip = toClip(widget).map(point);
    return {(1 + clip.x()) / 2 * widget.width(), (1 - clip.y()) / 2 * widget.height()};
}

} // namespace alignscope
