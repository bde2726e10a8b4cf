#pragma once

#include "widgets/common/gl_context.h"
#include "widgets/plots/figure.h"

#include <QWidget>

namespace alignscope {

/// A scene drawn with OpenGL 3.3, under text and marks drawn with QPainter. In an export those stay vectors. Ask
/// openGlProblem() before making one. A subclass's destructor must call makeCurrent().
class GlView : public QWidget, public Figure, protected GlContext
{
    Q_OBJECT

public:
    explicit GlView(QWidget *parent = nullptr);

    /// The scene alone, with `scale` pixels for each of the canvas's. Throws Error if OpenGL cannot make that picture.
    QImage renderScene(double scale);
    void paintFigure(QCPPainter &painter, QSize size, double rasterScale) override;

protected:
    /// These two run with the context current. `scale` is device pixels for each of the canvas's.
    virtual void createScene() = 0;
    virtual void drawScene(double scale) = 0;
    virtual void paintOverlay(QPainter &painter) = 0;

    /// Scenes and overlays are laid out in units of which each is zoom() of the widget's pixels.
    QSize canvas() const { return size() / zoom(); }
    QPointF onCanvas(QPointF pixel) const { return pixel / zoom(); }

    void restyle() override { update(); }
    void paintEvent(QPaintEvent *event) override;

private:
    bool m_created = false;
};

} // namespace alignscope
