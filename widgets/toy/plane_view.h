#pragma once

#include "widgets/plots/legend.h"
#include "widgets/scene/camera.h"
#include "widgets/toy/gl_view.h"
#include "widgets/toy/point_buffer.h"

namespace alignscope {

/// Points and lines in a plane, with a legend, panning and zooming.
class PlaneView : public GlView
{
    Q_OBJECT

public:
    explicit PlaneView(QWidget *parent = nullptr);

    const PlaneCamera &camera() const { return m_camera; }

protected:
    struct Style
    {
        QColor colour;
        double diameter = 0; ///< In pixels. With 0, each two points are the ends of a line.
    };

    void setLegend(Legend entries);
    void frame(const QRectF &world);
    /// Dots shrink and fade as they get more, and grow as one zooms in.
    Style dotStyle(const QColor &colour, Index count) const;
    /// `turn` is applied to the points first.
    void drawPoints(PointBuffer &points, const Style &style, double scale, const QMatrix4x4 &turn = {});

    void restyle() override;
    void createScene() override;
    void paintOverlay(QPainter &painter) override;

    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void fitViewport();

    PlaneCamera m_camera;
    QOpenGLShaderProgram m_program;
    Legend m_legend;
    QPointF m_lastPixel;
};

} // namespace alignscope
