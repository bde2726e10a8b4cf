#pragma once

#include <QColor>
#include <QFont>

#include <array>

/// The colours and type of every view. Series colours are Okabe and Ito's, which colour-blind people can tell apart.
namespace alignscope::theme {

constexpr QColor paper{0xff, 0xff, 0xff};
constexpr QColor ink{0x1f, 0x26, 0x30};
constexpr QColor mutedInk{0x5b, 0x66, 0x75};
constexpr QColor rule{0xc5, 0xcc, 0xd6};
constexpr QColor grid{0xec, 0xef, 0xf3};
constexpr QColor shade{0xf1, 0xf4, 0xf8};

constexpr QColor blue{0x00, 0x72, 0xb2};
constexpr QColor orange{0xe6, 0x9f, 0x00};
constexpr QColor green{0x00, 0x9e, 0x73};
constexpr QColor vermilion{0xd5, 0x5e, 0x00};
constexpr QColor purple{0xcc, 0x79, 0xa7};
constexpr QColor grey{0xa9, 0xb2, 0xbe};

constexpr QColor source = blue;
constexpr QColor target = orange;
constexpr QColor marker{0xa3, 0x3e, 0x7c};
constexpr std::array<QColor, 5> series{blue, vermilion, green, purple, orange};

/// From low to high, rising evenly in lightness.
QColor ramp(double fraction);

QColor withAlpha(QColor colour, double alpha);

/// The application's typeface at a size in pixels.
QFont font(int pixels = 13, QFont::Weight weight = QFont::Normal);

/// A user's bytes as text that is safe to show in a widget that takes plain text.
QString plain(std::string_view bytes);
/// The same for a tooltip, which would otherwise guess whether its text is markup.
QString tooltip(const QString &text);

} // namespace alignscope::theme
