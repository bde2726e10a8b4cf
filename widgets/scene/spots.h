#pragma once

#include "widgets/scene/point_renderer.h"

namespace alignscope {

/// A point that is in view.
struct Spot
{
    float x; ///< In the pane's own pixels, whatever the screen's density.
    float y;
    float nearness; ///< From about 0 at the back to 255 at the front.
    std::uint32_t row : 30; ///< Packed, since a million spots are written for each frame.
    Side side : 2;

    SideRow point() const { return {side, row}; }
    std::uint8_t levelIn(const Colouring &colouring) const { return colouring.levelOf(side, row); }
};

/// Those of each side's first rows that the lens puts within an area of that size, in the order of drawing.
std::vector<Spot> spotsInView(const CloudFrame &frame, const Eigen::Matrix4f &lens, QSizeF size,
                              Index firstRows = std::numeric_limits<Index>::max());

void dropHidden(std::vector<Spot> &spots, const Colouring &colouring, const LevelMask &hidden);

} // namespace alignscope
