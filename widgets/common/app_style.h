#pragma once

#include "widgets/plots/palette.h"

class QWidget;

namespace alignscope {

/// Sets the style, the typeface and the colours of Qt's own widgets, throughout the application. It may be called
/// again.
void applyAppStyle(const Palette &colours);

/// Gives the colours to each Figure within `root`.
void colourFigures(const QWidget &root, const Palette &colours);

} // namespace alignscope
