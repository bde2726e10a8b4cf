#include "widgets/common/gl_context.h"

#include "core/data/error.h"

#include <QGuiApplication>
#include <QRegularExpression>

namespace alignscope {
namespace {

struct OpenGlOffer
{
    QString problem;
    bool graphicsCard = false;
};

OpenGlOffer probeOpenGl()
{
    const QString platform = QGuiApplication::platformName();
    if (platform == "offscreen" || platform == "minimal" || platform == "vnc" || platform == "linuxfb")
        return {QString("The %1 platform has no OpenGL.").arg(platform)};
    GlContext gl;
    if (!gl.makeCurrent())
        return {"This display does not offer OpenGL 3.3."};
    return {{}, !isSoftwareOpenGl(reinterpret_cast<const char *>(gl.glGetString(GL_RENDERER)))};
}

const OpenGlOffer &openGlOffer()
{
    static const OpenGlOffer offer = probeOpenGl();
    return offer;
}

} // namespace

QString openGlProblem()
{
    return openGlOffer().problem;
}

bool hasGraphicsCard()
{
    return openGlOffer().graphicsCard;
}

bool isSoftwareOpenGl(const QString &renderer)
{
    return renderer.contains(QRegularExpression("llvmpipe|softpipe|swrast|swiftshader|software|basic render|\\bswr\\b",
                                                QRegularExpression::CaseInsensitiveOption));
}

GlContext::GlContext()
{
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    // For lines wider than one pixel.
    format.setOption(QSurfaceFormat::DeprecatedFunctions);
    m_surface.setFormat(format);
    m_surface.create();
    m_context.setFormat(format);
    m_context.create();
}

GlContext::~GlContext()
{
    makeCurrent();
}

bool GlContext::makeCurrent()
{
    if (!m_context.isValid() || m_context.isOpenGLES() || m_context.format().version() < std::pair(3, 3)
        || !m_context.makeCurrent(&m_surface))
        return false;
    if (m_vertexArray == 0) {
        initializeOpenGLFunctions();
        glGenVertexArrays(1, &m_vertexArray);
        glBindVertexArray(m_vertexArray);
    }
    return true;
}

void GlContext::drawIntoPicture(QSize size)
{
    if (!m_picture || m_picture->size() != size)
        m_picture = std::make_unique<QOpenGLFramebufferObject>(size, QOpenGLFramebufferObject::Depth);
    if (!m_picture->bind())
        throw Error("this view cannot be drawn that large: choose a smaller size or resolution");
    glViewport(0, 0, size.width(), size.height());
}

QImage GlContext::readPicture(QImage::Format format)
{
    QImage image(m_picture->size(), format);
    if (image.isNull())
        throw std::bad_alloc();
    glReadPixels(0, 0, image.width(), image.height(), GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, image.bits());
    return image;
}

void GlContext::build(QOpenGLShaderProgram &program, const QString &vertices, const QString &fragments)
{
    if (!program.addShaderFromSourceFile(QOpenGLShader::Vertex, ":/shaders/" + vertices + ".vert")
        || !program.addShaderFromSourceFile(QOpenGLShader::Fragment, ":/shaders/" + fragments + ".frag")
        || !program.link())
        throw Error("OpenGL refused a shader: " + program.log().toStdString());
}

} // namespace alignscope
