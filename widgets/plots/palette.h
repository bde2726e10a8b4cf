#pragma once

#include <QColor>

namespace alignscope {

/// The colours that differ between the light and the dark theme. Each view is given one, so a figure can be exported
/// light from a dark window.
struct Palette
{
    QColor paper; ///< The background of cards and plots.
    QColor ink; ///< Text.
    QColor mutedInk; ///< Axis labels and hints.
    QColor rule; ///< Axes and borders.
    QColor grid;
    QColor shade; ///< The background between cards.

    static Palette light() { return {0xffffff, 0x1f2630, 0x5b6675, 0xc5ccd6, 0xeceff3, 0xf1f4f8}; }
    static Palette dark() { return {0x1c2129, 0xe3e8ef, 0x9ba7b6, 0x4a5565, 0x2a313c, 0x12161c}; }

    bool isDark() const { return paper.lightness() < 128; }
    bool operator==(const Palette &) const = default;
};

} // namespace alignscope
