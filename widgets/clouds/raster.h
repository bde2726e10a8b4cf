#pragma once

#include "widgets/clouds/colouring.h"
#include "widgets/common/selection.h"

#include <QColor>
#include <QImage>

#include <cstdint>
#include <span>
#include <vector>

namespace alignscope {

/// Draws points on the processor. Software OpenGL takes half a second for a million, and this a hundredth.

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

struct SpotStyle
{
    const Colouring &colouring; ///< It knows every spot.
    double opacity = 1;
    double leastDiameter = 2.2;
};

/// Later spots cover earlier ones. Where they are dense, each small cell gets its spots' mean colour or their
/// majority's category instead, the stronger the more there are. The picture's pixel ratio gives the scale.
void drawSpots(QImage &picture, std::span<const Spot> spots, const SpotStyle &style);

} // namespace alignscope
