#include "widgets/scene/processor_renderer.h"

#include "widgets/scene/spots.h"

#include <QPainter>

#include <cmath>
#include <span>
#include <utility>

namespace alignscope {
namespace {

/// `under` is premultiplied, `over` opaque, and `alpha` runs to 256.
QRgb blend(QRgb under, QRgb over, std::uint32_t alpha)
{
    constexpr std::uint32_t two = 0xff00ffU;
    const std::uint32_t redBlue = (under & two) * (256 - alpha) + (over & two) * alpha + 0x800080U;
    const std::uint32_t alphaGreen = (under >> 8U & two) * (256 - alpha) + (over >> 8U & two) * alpha + 0x800080U;
    return (redBlue >> 8U & two) | (alphaGreen & ~two);
}

void drawDots(QImage &picture, std::span<const Spot> spots, const PointDrawing &drawing, const PointLayer &layer,
              const DotLook &look)
{
    const std::array<QRgb, 256> colours = levelColours(drawing, layer);
    const auto scale = static_cast<float>(drawing.scale);
    auto *pixels = reinterpret_cast<QRgb *>(picture.bits());
    const int width = picture.width();
    const int height = picture.height();
    for (const Spot &spot : spots) {
        const float x = spot.x * scale - 0.5F;
        const float y = spot.y * scale - 0.5F;
        const bool isRing = look.targetAsRings && spot.side == Side::Target;
        const float reach = (isRing ? 0.9F * scale : 0)
            + look.diameter * (0.3F + 0.4F / 255 * std::clamp(spot.nearness, 0.0F, 255.0F)) + 0.5F;
        const QRgb colour = colours[spot.levelIn(*drawing.colouring)];
        const int right = std::min(width - 1, static_cast<int>(x + reach));
        const int bottom = std::min(height - 1, static_cast<int>(y + reach));
        for (int row = std::max(0, static_cast<int>(y - reach + 1)); row <= bottom; ++row) {
            for (int column = std::max(0, static_cast<int>(x - reach + 1)); column <= right; ++column) {
                const float across = static_cast<float>(column) - x;
                const float down = static_cast<float>(row) - y;
                const float depth = reach - std::sqrt(across * across + down * down);
                const float cover = std::clamp(isRing ? std::min(depth, 1 + 1.1F * scale - depth) : depth, 0.0F, 1.0F);
                QRgb &pixel = pixels[row * width + column];
                pixel = blend(pixel, colour, static_cast<std::uint32_t>(256 * look.opacity * cover));
            }
        }
    }
}

void drawDensity(QImage &picture, std::span<const Spot> spots, const PointDrawing &drawing, const PointLayer &layer)
{
    struct Cell
    {
        std::uint32_t count = 0;
        std::uint32_t levels = 0; ///< Their sum, or for categories the leading one.
        std::int32_t lead = 0; ///< Of that category, in a running majority vote.
    };

    const QSize size = densityCells(drawing);
    const bool categories = showsCategories(drawing, layer);
    const Colouring &colouring = *drawing.colouring;
    std::vector<Cell> cells(static_cast<size_t>(size.width()) * size.height());
    std::uint32_t most = 1;
    for (const Spot &spot : spots) {
        Cell &cell =
            cells[static_cast<int>(spot.y) / densityCell * size.width() + static_cast<int>(spot.x) / densityCell];
        const std::uint8_t level = spot.levelIn(colouring);
        if (categories) {
            cell.levels = cell.lead == 0 ? level : cell.levels;
            cell.lead += cell.levels == level ? 1 : -1;
        } else {
            cell.levels += level;
        }
        most = std::max(most, ++cell.count);
    }

    const std::array<QRgb, 256> colours = levelColours(drawing, layer);
    const std::vector<int> opacities = densityOpacities(layer, most);
    QImage texture(size, QImage::Format_ARGB32_Premultiplied);
    std::transform(cells.begin(), cells.end(), reinterpret_cast<QRgb *>(texture.bits()), [&](const Cell &cell) {
        if (cell.count == 0)
            return QRgb{0};
        const QRgb colour = colours[categories ? cell.levels : cell.levels / cell.count];
        return qPremultiply(qRgba(qRed(colour), qGreen(colour), qBlue(colour),
                                  opacities[std::min<size_t>(cell.count, opacities.size() - 1)]));
    });
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(QRect({}, size * densityCell), texture);
}

std::vector<Spot> spotsOfLayer(const std::vector<Spot> &all, const PointDrawing &drawing, const PointLayer &layer)
{
    BySide<std::vector<bool>> selected;
    for (const Side side : bothSides) {
        if (!layer.selectedOnly)
            continue;
        selected[side].resize(
            std::max(layer.frame->sides[side].rows(),
                     drawing.selection->rows[side].empty() ? 0 : drawing.selection->rows[side].back() + 1));
        for (const Index row : drawing.selection->rows[side])
            selected[side][row] = true;
    }
    std::vector<Spot> spots;
    spots.reserve(all.size());
    std::ranges::copy_if(all, std::back_inserter(spots), [&](const Spot &spot) {
        return (!layer.selectedOnly || selected[spot.side][spot.row])
            && !layer.hidden[spot.side][spot.levelIn(*drawing.colouring)];
    });
    return spots;
}

} // namespace

void ProcessorRenderer::paint(QPainter &painter, const PointDrawing &drawing)
{
    QImage picture(drawing.rasterSize(), QImage::Format_ARGB32_Premultiplied);
    if (picture.isNull())
        throw std::bad_alloc();
    picture.setDevicePixelRatio(drawing.scale);
    picture.fill(Qt::transparent);
    CloudFramePtr projected;
    std::vector<Spot> all;
    for (const PointLayer &layer : drawing.points) {
        if (std::exchange(projected, layer.frame) != layer.frame)
            all = spotsInView(*layer.frame, drawing.lens, drawing.area.size());
        const bool isAll = !layer.selectedOnly && layer.hidden == LevelMask();
        const std::vector<Spot> some = isAll ? std::vector<Spot>() : spotsOfLayer(all, drawing, layer);
        const std::vector<Spot> &spots = isAll ? all : some;
        if (spots.empty())
            continue;
        if (const std::optional<DotLook> look = dotLook(drawing, layer, spots.size()))
            drawDots(picture, spots, drawing, layer, *look);
        else
            drawDensity(picture, spots, drawing, layer);
    }
    painter.save();
    painter.drawImage(drawing.area, picture);
    painter.translate(drawing.area.topLeft());
    painter.setRenderHint(QPainter::Antialiasing);
    for (const LineLayer &layer : drawing.lines) {
        // At exactly one pixel Qt takes a shortcut that puts a line up to half a pixel beside its points.
        painter.setPen(QPen(layer.colour, 1.01));
        for (const QLineF &line : layer.lines)
            painter.drawLine(line);
    }
    painter.restore();
}

} // namespace alignscope
