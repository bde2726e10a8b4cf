#include "widgets/toy/point_buffer.h"

#include <QOpenGLShaderProgram>

#include <utility>

namespace alignscope {

void PointBuffer::place(const Matrix &points)
{
    m_places = points;
    m_uploaded = false;
}

void PointBuffer::bind(QOpenGLShaderProgram &program)
{
    m_buffer.create();
    m_buffer.bind();
    if (!std::exchange(m_uploaded, true))
        m_buffer.allocate(m_places.data(), static_cast<int>(m_places.size() * sizeof(float)));
    program.enableAttributeArray(0);
    program.setAttributeBuffer(0, GL_FLOAT, 0, 2);
}

} // namespace alignscope
