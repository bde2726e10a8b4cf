#pragma once

#include "widgets/scene/point_renderer.h"

namespace alignscope {

enum class RendererChoice {
    Automatic, ///< OpenGL on a graphics card, and otherwise the processor.
    OpenGl,
    Software,
};

/// For the GUI thread. With OpenGL, points stay in the card's memory until they change, and our shaders project, count
/// and draw them. Throws Error if OpenGL is asked for and cannot be had.
std::unique_ptr<PointRenderer> makeRenderer(RendererChoice choice);

} // namespace alignscope
