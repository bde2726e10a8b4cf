#include "widgets/plots/theme.h"

#include <algorithm>
#include <cmath>

namespace alignscope::theme {

QColor ramp(double fraction)
{
    static constexpr std::array<QColor, 5> stops{
        {{0x14, 0x28, 0x5a}, {0x1f, 0x66, 0x9c}, {0x4f, 0xa3, 0xb0}, {0xb5, 0xd4, 0xa8}, {0xfd, 0xf3, 0xc4}}};
    return along(stops, fraction);
}

QColor along(std::span<const QColor> stops, double fraction)
{
    const auto place = static_cast<float>(std::clamp(fraction, 0.0, 0.9999) * static_cast<double>(stops.size() - 1));
    const QColor &from = stops[static_cast<size_t>(place)];
    const QColor &to = stops[static_cast<size_t>(place) + 1];
    const float share = place - std::floor(place);
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share), std::lerp(from.greenF(), to.greenF(), share),
                            std::lerp(from.blueF(), to.blueF(), share));
}

QColor withAlpha(QColor colour, double alpha)
{
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

QFont font(int pixels, QFont::Weight weight)
{
    QFont result(QStringList{"Inter", "DejaVu Sans", "sans-serif"});
    result.setPixelSize(pixels);
    result.setWeight(weight);
    return result;
}

} // namespace alignscope::theme
