#pragma once

#include "core/data/matrix.h"

#include <QOpenGLBuffer>
#include <QOpenGLShaderProgram>
#include <QPointF>

namespace alignscope {

/// Points in the plane, where they stood before and where they stand now, kept in step with their copy on the GPU.
class PointBuffer
{
public:
    /// They glide there from where they are at `along` of their current way, if their number stays the same.
    void moveTo(const Matrix &points, float along = 1);
    void place(const Matrix &points);

    Index count() const { return m_places.rows(); }
    QPointF at(Index point) const { return {m_places(point, 2), m_places(point, 3)}; }

    /// Feeds the two attributes of the points shader, uploading only what changed.
    void bind(QOpenGLShaderProgram &program);
    /// The context that held the copy is gone.
    void forgetUpload();

private:
    Matrix m_places{0, 4};
    QOpenGLBuffer m_buffer;
    bool m_uploaded = false;
};

} // namespace alignscope
