#pragma once

#include "core/analysis/landscape.h"
#include "widgets/scene/camera.h"
#include "widgets/toy/gl_view.h"

#include <QOpenGLBuffer>

namespace alignscope {

/// A loss over the angle and one more setting, as a surface to orbit. Each row runs from its lowest to its highest.
class SurfaceView : public GlView
{
    Q_OBJECT

public:
    explicit SurfaceView(QWidget *parent = nullptr);
    ~SurfaceView() override;

    void setGrid(const LossGrid &grid);

    Table figureTable() const override { return m_grid.table(); }

protected:
    void createScene() override;
    void drawScene(double scale) override;
    void paintOverlay(QPainter &painter) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    struct Vertex
    {
        QVector3D position;
        QVector3D colour;
    };

    LossGrid m_grid;
    std::vector<Vertex> m_triangles;
    bool m_uploaded = false;
    QOpenGLBuffer m_buffer;
    QOpenGLShaderProgram m_program;
    OrbitCamera m_camera;
    QPointF m_lastPixel;
};

} // namespace alignscope
