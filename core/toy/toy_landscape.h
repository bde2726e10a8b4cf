#pragma once

#include "core/analysis/landscape.h"
#include "core/toy/toy.h"

#include <array>

namespace alignscope {

enum class Detail {
    Coarse, ///< Every third degree, with the narrow Gaussians on a few hundred points. A first picture.
    Full, ///< Every degree, on all points.
};

Landscape toyLandscape(const Toy &toy, Detail detail = Detail::Full);

/// MMD² over angle × kernel scale, at the toy's kernel width: for the turns, and for the mirrored turns.
std::array<LossGrid, 2> scaleGrids(const Toy &toy);

} // namespace alignscope
