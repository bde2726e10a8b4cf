#pragma once

#include "widgets/common/animation.h"

namespace alignscope {

/// The bytes of a GIF that loops, and rests that long on its last frame. It asks for some frames twice, and in any
/// order. Throws Error, or Cancelled if the WorkScope is stopped.
std::string gifOf(const Animation &animation, double restingSeconds);

} // namespace alignscope
