#pragma once

#include <QMatrix4x4>
#include <QRectF>

namespace alignscope {

/// Looks at a plane whose y axis points up, at one scale along both axes. Pixels are the widget's own.
class PlaneCamera
{
public:
    void setViewport(const QRectF &pixels) { m_viewport = pixels; }
    /// Shows all of `world`, and forgets panning and zooming.
    void frame(const QRectF &world);
    void reset() { frame(m_home); }
    void pan(QPointF pixels);
    /// Keeps the point under `pixel` in place.
    void zoom(double factor, QPointF pixel);

    double pixelsPerUnit() const;
    double zoomLevel() const { return m_zoom; }
    QPointF centre() const { return m_centre; }
    void lookAt(QPointF centre, double zoom);
    QPointF toPixel(QPointF world) const;
    QPointF toWorld(QPointF pixel) const;
    QMatrix4x4 toClip(QSizeF widget) const;

private:
    QRectF m_viewport{0, 0, 1, 1};
    QRectF m_home{-1, -1, 2, 2};
    QPointF m_centre;
    double m_zoom = 1;
};

/// Circles the origin, with z up.
class OrbitCamera
{
public:
    void orbit(QPointF pixels);
    void zoom(double factor);

    QMatrix4x4 toClip(QSizeF widget) const;
    QPointF toPixel(const QVector3D &point, QSizeF widget) const;

private:
    float m_azimuth = -24; ///< In degrees.
    float m_elevation = 38;
    float m_zoom = 1;
};

} // namespace alignscope
