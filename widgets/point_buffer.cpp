#include "widgets/point_buffer.h"

namespace alignscope {

void PointBuffer::moveTo(const Matrix &points, float along)
{
    if (points.rows() != count()) {
        place(points);
        return;
    }
    m_places.leftCols(2) += along * (m_places.rightCols(2) - m_places.leftCols(2));
    m_places.rightCols(2) = points;
    m_uploaded = false;
}

void PointBuffer::place(const Matrix &points)
{
    m_places = points.rows() > 0 ? Matrix(points.replicate(1, 2)) : Matrix(0, 4);
    m_uploaded = false;
}

void PointBuffer::bind(QOpenGLShaderProgram &program)
{
    constexpr int floatBytes = sizeof(float);
    m_buffer.create();
    m_buffer.bind();
    if (!std::exchange(m_uploaded, true))
        m_buffer.allocate(m_places.data(), static_cast<int>(m_places.size()) * floatBytes);
    for (const int attribute : {0, 1}) {
        program.enableAttributeArray(attribute);
        program.setAttributeBuffer(attribute, GL_FLOAT, 2 * attribute * floatBytes, 2, 4 * floatBytes);
    }
}

void PointBuffer::forgetUpload()
{
    m_buffer = QOpenGLBuffer();
    m_uploaded = false;
}

} // namespace alignscope
