#pragma once

#include <QColor>
#include <QFont>

#include <array>
#include <span>

/// The typeface, and the colours of data, which stand out from the paper of every Palette. Series colours are Okabe and
/// Ito's, which colour-blind people can tell apart.
namespace alignscope::theme {

constexpr QColor blue{0x00, 0x72, 0xb2};
constexpr QColor orange{0xe6, 0x9f, 0x00};
constexpr QColor green{0x00, 0x9e, 0x73};
constexpr QColor vermilion{0xd5, 0x5e, 0x00};
constexpr QColor purple{0xcc, 0x79, 0xa7};
constexpr QColor grey{0xa9, 0xb2, 0xbe};

constexpr QColor source = blue;
constexpr QColor target = orange;
constexpr QColor marker{0xc2, 0x3f, 0x8e};
constexpr std::array<QColor, 7> series{
    blue, vermilion, green, purple, orange, QColor(0x56, 0xb4, 0xe9), QColor(0x80, 0x80, 0x80)};

/// Okabe and Ito's colours first. Beyond seven no set is safe for all eyes, which is what hiding by the legend is for.
constexpr std::array<QRgb, 20> categories{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xb8b000,
                                          0x7d5bd0, 0x96603a, 0x1fc4b4, 0xd6336c, 0x6b9a1f, 0x8fa2f5, 0xf59b87,
                                          0x3d7f86, 0xb04fc4, 0x7ccf7c, 0xc9a86a, 0xb03a30, 0x6c7ba0};

/// From low to high, rising evenly in lightness.
QColor ramp(double fraction);
/// Along any evenly spaced stops, of which there are two or more.
QColor along(std::span<const QColor> stops, double fraction);

QColor withAlpha(QColor colour, double alpha);

/// The application's typeface at a size in pixels.
QFont font(int pixels = 13, QFont::Weight weight = QFont::Normal);

} // namespace alignscope::theme
