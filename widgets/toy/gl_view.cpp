#include "widgets/toy/gl_view.h"

#include "core/data/error.h"

#include <qcustomplot.h>

namespace alignscope {

GlView::GlView(QWidget *parent) : QWidget(parent)
{
    setMinimumSize(200, 150);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

QImage GlView::renderScene(double scale)
{
    makeCurrent();
    if (!m_created)
        createScene();
    m_created = true;
    drawIntoPicture(canvas() * scale);
    glClearColor(colours().paper.redF(), colours().paper.greenF(), colours().paper.blueF(), 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_BLEND);
    // The destination's alpha stays 1, as the image's format needs.
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glLineWidth(static_cast<float>(scale));
    drawScene(scale);
    return readPicture(QImage::Format_RGB32).mirrored();
}

void GlView::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    try {
        painter.drawImage(rect(), renderScene(devicePixelRatioF() * zoom()));
    } catch (const Error &error) {
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, error.what());
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(zoom(), zoom());
    paintOverlay(painter);
}

void GlView::paintFigure(QCPPainter &painter, QSize size, double rasterScale)
{
    const double fit = std::min(size.width() / static_cast<double>(canvas().width()),
                                size.height() / static_cast<double>(canvas().height()));
    painter.scale(fit, fit);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform | QPainter::LosslessImageRendering);
    painter.drawImage(QRectF(QPointF(), canvas()), renderScene(rasterScale * fit));
    paintOverlay(painter);
}

} // namespace alignscope
