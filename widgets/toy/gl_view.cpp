#include "widgets/toy/gl_view.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QScopeGuard>

#include <qcustomplot.h>

namespace alignscope {
namespace {

QSurfaceFormat requiredFormat()
{
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    // For lines wider than one pixel.
    format.setOption(QSurfaceFormat::DeprecatedFunctions);
    return format;
}

QString probeOpenGl()
{
    const QString platform = QGuiApplication::platformName();
    if (platform == "offscreen" || platform == "minimal" || platform == "vnc" || platform == "linuxfb")
        return QString("The %1 platform has no OpenGL.").arg(platform);
    QOffscreenSurface surface;
    surface.setFormat(requiredFormat());
    surface.create();
    QOpenGLContext context;
    context.setFormat(requiredFormat());
    if (!context.create() || !context.makeCurrent(&surface) || context.isOpenGLES()
        || context.format().version() < requiredFormat().version())
        return "This display does not offer OpenGL 3.3.";
    context.doneCurrent();
    return {};
}

} // namespace

QString openGlProblem()
{
    static const QString problem = probeOpenGl();
    return problem;
}

GlView::GlView(QWidget *parent) : QOpenGLWidget(parent), m_overlay(new QWidget(this))
{
    setFormat(requiredFormat());
    setMinimumSize(200, 150);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_overlay->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_overlay->installEventFilter(this);
}

void GlView::buildProgram(QOpenGLShaderProgram &program, const QString &name)
{
    program.removeAllShaders();
    program.addShaderFromSourceFile(QOpenGLShader::Vertex, ":/shaders/" + name + ".vert");
    program.addShaderFromSourceFile(QOpenGLShader::Fragment, ":/shaders/" + name + ".frag");
    program.link();
}

void GlView::initializeGL()
{
    initializeOpenGLFunctions();
    m_vertexArray.create();
    const QOpenGLVertexArrayObject::Binder bound(&m_vertexArray);
    createScene();
}

void GlView::draw(double scale)
{
    const QOpenGLVertexArrayObject::Binder bound(&m_vertexArray);
    glClearColor(colours().paper.redF(), colours().paper.greenF(), colours().paper.blueF(), 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_BLEND);
    // The destination's alpha stays 1, or a grabbed picture has the wrong colours.
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glLineWidth(static_cast<float>(scale));
    drawScene(scale);
}

void GlView::paintGL()
{
    draw(devicePixelRatioF() * zoom());
}

void GlView::redraw()
{
    update();
    m_overlay->update();
}

void GlView::resizeEvent(QResizeEvent *event)
{
    m_overlay->resize(size());
    QOpenGLWidget::resizeEvent(event);
}

bool GlView::eventFilter(QObject *watched, QEvent *event)
{
    if (watched != m_overlay || event->type() != QEvent::Paint)
        return QOpenGLWidget::eventFilter(watched, event);
    QPainter painter(m_overlay);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(zoom(), zoom());
    paintOverlay(painter);
    return true;
}

QImage GlView::renderScene(double scale)
{
    if (!isValid())
        return {};
    makeCurrent();
    const auto release = qScopeGuard([this] { doneCurrent(); });
    QOpenGLFramebufferObject buffer(canvas() * scale, QOpenGLFramebufferObject::Depth);
    if (!buffer.isValid())
        throw Error("this view cannot be drawn that large: choose a smaller size or resolution");
    buffer.bind();
    glViewport(0, 0, buffer.width(), buffer.height());
    draw(scale);
    QImage image = buffer.toImage().convertToFormat(QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    return image;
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
