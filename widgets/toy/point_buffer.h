#pragma once

#include "core/data/matrix.h"

#include <QOpenGLBuffer>
#include <QPointF>

class QOpenGLShaderProgram;

namespace alignscope {

/// Points in the plane, kept in step with their copy on the GPU.
class PointBuffer
{
public:
    void place(const Matrix &points);
    Index count() const { return m_places.rows(); }
    QPointF at(Index point) const { return {m_places(point, 0), m_places(point, 1)}; }

    /// Feeds the points shader, uploading only what changed.
    void bind(QOpenGLShaderProgram &program);

private:
    Matrix m_places;
    QOpenGLBuffer m_buffer;
    bool m_uploaded = false;
};

} // namespace alignscope
