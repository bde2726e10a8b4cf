#pragma once

#include <QImage>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>
#include <QOpenGLFramebufferObject>
#include <QOpenGLShaderProgram>

#include <memory>

namespace alignscope {

/// Why OpenGL 3.3 cannot be used, or an empty string if it can. Ask before making a GlContext.
QString openGlProblem();
/// False without OpenGL, and where the processor only imitates it.
bool hasGraphicsCard();
/// Takes the GL_RENDERER string.
bool isSoftwareOpenGl(const QString &renderer);

/// OpenGL 3.3 that draws into images, on the GUI thread. No window takes part: the first QOpenGLWidget would make Qt
/// destroy and recreate its window, and then compose all of that through OpenGL.
///
/// Make it current before anything that was made in it is destroyed.
class GlContext : public QOpenGLExtraFunctions
{
public:
    GlContext();
    ~GlContext();
    GlContext(const GlContext &) = delete;
    GlContext &operator=(const GlContext &) = delete;

    /// False if there is no OpenGL 3.3.
    bool makeCurrent();

    /// Directs drawing into a picture of that size, with a depth buffer. It must be current. Throws Error if OpenGL
    /// cannot make one that large.
    void drawIntoPicture(QSize size);
    /// That picture, in a format of 32 bits a pixel. OpenGL's lowest row comes first.
    QImage readPicture(QImage::Format format);

    /// From the .vert and .frag files of those names in the shaders folder. Throws Error if they do not compile.
    static void build(QOpenGLShaderProgram &program, const QString &vertices, const QString &fragments);

private:
    QOffscreenSurface m_surface;
    QOpenGLContext m_context;
    GLuint m_vertexArray = 0;
    std::unique_ptr<QOpenGLFramebufferObject> m_picture;
};

} // namespace alignscope
