#include "widgets/clouds/raster.h"

#include <QPainter>

#include <algorithm>
#include <array>
#include <cmath>

namespace alignscope {
namespace {

using LevelColours = std::array<QRgb, 255>;

QRgb blend(QRgb under, QRgb over, std::uint32_t alpha)
{
    const std::uint32_t redBlue = (under & 0xff00ffU) * (256 - alpha) + (over & 0xff00ffU) * alpha;
    const std::uint32_t green = (under & 0xff00U) * (256 - alpha) + (over & 0xff00U) * alpha;
    return 0xff000000U | (redBlue >> 8U & 0xff00ffU) | (green >> 8U & 0xff00U);
}

void drawDots(QImage &picture, std::span<const Spot> spots, const LevelColours &levelColours, const SpotStyle &style)
{
    const QSizeF size = picture.deviceIndependentSize();
    const double pixelsEach = size.width() * size.height() / static_cast<double>(spots.size());
    const auto scale = static_cast<float>(picture.devicePixelRatio());
    const auto diameter =
        static_cast<float>(std::clamp(1.2 * std::pow(pixelsEach, 0.22), style.leastDiameter, 7.0)) * scale;
    const auto strength = static_cast<float>(256 * style.opacity * std::clamp(0.13 * std::sqrt(pixelsEach), 0.45, 0.9));
    auto *pixels = reinterpret_cast<QRgb *>(picture.bits());
    const int width = picture.width();
    const int height = picture.height();
    for (const Spot &spot : spots) {
        const float x = spot.x * scale - 0.5F;
        const float y = spot.y * scale - 0.5F;
        const bool isRing = style.colouring.categorical && spot.side == Side::Target && diameter >= 3 * scale;
        const float reach = (isRing ? 0.9F * scale : 0)
            + diameter * (0.3F + 0.4F / 255 * std::clamp(spot.nearness, 0.0F, 255.0F)) + 0.5F;
        const QRgb colour = levelColours[spot.levelIn(style.colouring)];
        const int right = std::min(width - 1, static_cast<int>(x + reach));
        const int bottom = std::min(height - 1, static_cast<int>(y + reach));
        for (int row = std::max(0, static_cast<int>(y - reach + 1)); row <= bottom; ++row) {
            for (int column = std::max(0, static_cast<int>(x - reach + 1)); column <= right; ++column) {
                const float across = static_cast<float>(column) - x;
                const float down = static_cast<float>(row) - y;
                const float depth = reach - std::sqrt(across * across + down * down);
                const float cover = std::clamp(isRing ? std::min(depth, 1 + 1.1F * scale - depth) : depth, 0.0F, 1.0F);
                QRgb &pixel = pixels[row * width + column];
                pixel = blend(pixel, colour, static_cast<std::uint32_t>(strength * cover));
            }
        }
    }
}

void drawDensity(QImage &picture, std::span<const Spot> spots, const LevelColours &levelColours, const SpotStyle &style)
{
    struct Cell
    {
        std::uint32_t count = 0;
        std::uint32_t levels = 0; ///< Their sum, or for categories the leading one.
        std::int32_t lead = 0; ///< Of that category, in a running majority vote.
    };

    constexpr int cellSize = 2;
    const QSize size = picture.deviceIndependentSize().toSize() / cellSize + QSize(2, 2);
    std::vector<Cell> cells(static_cast<size_t>(size.width()) * size.height());
    std::uint32_t most = 1;
    for (const Spot &spot : spots) {
        Cell &cell = cells[static_cast<int>(spot.y) / cellSize * size.width() + static_cast<int>(spot.x) / cellSize];
        const std::uint8_t level = spot.levelIn(style.colouring);
        if (style.colouring.categorical) {
            cell.levels = cell.lead == 0 ? level : cell.levels;
            cell.lead += cell.levels == level ? 1 : -1;
        } else {
            cell.levels += level;
        }
        most = std::max(most, ++cell.count);
    }
    // One heap of equal rows must not make all the rest pale.
    std::vector<int> alphas(std::min<std::uint32_t>(most, 400) + 1);
    for (size_t count = 1; count < alphas.size(); ++count)
        alphas[count] =
            qRound(255 * style.opacity * (0.22 + 0.78 * std::pow(std::log1p(count) / std::log(alphas.size()), 1.6)));

    QImage texture(size, QImage::Format_ARGB32_Premultiplied);
    std::transform(cells.begin(), cells.end(), reinterpret_cast<QRgb *>(texture.bits()), [&](const Cell &cell) {
        if (cell.count == 0)
            return QRgb{0};
        const QRgb colour = levelColours[style.colouring.categorical ? cell.levels : cell.levels / cell.count];
        return qPremultiply(qRgba(qRed(colour), qGreen(colour), qBlue(colour),
                                  alphas[std::min<size_t>(cell.count, alphas.size() - 1)]));
    });
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(QRect({}, size * cellSize), texture);
}

} // namespace

void drawSpots(QImage &picture, std::span<const Spot> spots, const SpotStyle &style)
{
    if (spots.empty())
        return;
    LevelColours levelColours{};
    for (size_t level = 0; level < levelColours.size(); ++level)
        levelColours[level] = style.colouring.colourOf(level).rgb();
    const QSizeF size = picture.deviceIndependentSize();
    if (static_cast<double>(spots.size()) > std::clamp(size.width() * size.height() / 7, 20000.0, 80000.0))
        drawDensity(picture, spots, levelColours, style);
    else
        drawDots(picture, spots, levelColours, style);
}

} // namespace alignscope
