#pragma once

#include "widgets/scene/point_renderer.h"

namespace alignscope {

/// Draws points on the processor, on any thread. Software OpenGL takes half a second for a million, and this a
/// hundredth. Lines go through the painter, so in an export they stay vectors.
class ProcessorRenderer : public PointRenderer
{
public:
    void paint(QPainter &painter, const PointDrawing &drawing) override;
    bool isSlow() const override { return true; }
};

} // namespace alignscope
