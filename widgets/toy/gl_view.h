#pragma once

#include "widgets/plots/figure.h"

#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>
#include <QOpenGLWidget>

namespace alignscope {

/// Why OpenGL views cannot be shown, or an empty string if they can. Ask before making one: without OpenGL it crashes.
QString openGlProblem();

/// A scene drawn with OpenGL 3.3, under text and marks drawn with QPainter. In an export those stay vectors.
class GlView : public QOpenGLWidget, public Figure, protected QOpenGLExtraFunctions
{
    Q_OBJECT

public:
    explicit GlView(QWidget *parent = nullptr);

    /// The scene alone, with `scale` pixels for each of the widget's. Null before the view is first shown.
    /// Throws Error if OpenGL cannot make a picture that large.
    QImage renderScene(double scale);
    void paintFigure(QCPPainter &painter, QSize size, double rasterScale) override;

protected:
    /// These run with the context current and a vertex array bound. `scale` is device pixels for each of the widget's.
    virtual void createScene() = 0;
    virtual void drawScene(double scale) = 0;
    virtual void paintOverlay(QPainter &painter) = 0;

    /// From the files of that name in the shaders folder.
    void buildProgram(QOpenGLShaderProgram &program, const QString &name);

    /// Scenes and overlays are laid out in units of which each is zoom() of the widget's pixels.
    QSize canvas() const { return size() / zoom(); }
    QPointF onCanvas(QPointF pixel) const { return pixel / zoom(); }
    /// update() alone would leave the overlay as it was.
    void redraw();

    void restyle() override { redraw(); }
    void initializeGL() final;
    void paintGL() final;
    void resizeEvent(QResizeEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void draw(double scale);

    QWidget *m_overlay;
    QOpenGLVertexArrayObject m_vertexArray;
};

} // namespace alignscope
