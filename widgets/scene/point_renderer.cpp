#include "widgets/scene/point_renderer.h"

#include <cmath>

namespace alignscope {

std::array<QRgb, 256> levelColours(const PointDrawing &drawing, const PointLayer &layer)
{
    std::array<QRgb, 256> colours{};
    for (size_t level = 0; level < colours.size(); ++level)
        colours[level] = (layer.plain ? *layer.plain : drawing.colouring->colourOf(level)).rgb();
    return colours;
}

bool showsCategories(const PointDrawing &drawing, const PointLayer &layer)
{
    return drawing.colouring->categorical && !layer.plain;
}

std::optional<DotLook> dotLook(const PointDrawing &drawing, const PointLayer &layer, size_t count)
{
    const double pixels = drawing.area.width() * drawing.area.height();
    if (static_cast<double>(count) > std::clamp(pixels / 7, 20000.0, 80000.0))
        return {};
    const double pixelsEach = pixels / static_cast<double>(count);
    const double diameter = std::clamp(1.2 * std::pow(pixelsEach, 0.22), layer.selectedOnly ? 3 : 2.2, 7.0);
    return DotLook{static_cast<float>(diameter * drawing.scale),
                   static_cast<float>(layer.opacity * std::clamp(0.13 * std::sqrt(pixelsEach), 0.45, 0.9)),
                   showsCategories(drawing, layer) && diameter >= 3};
}

QSize densityCells(const PointDrawing &drawing)
{
    return drawing.area.size().toSize() / densityCell + QSize(2, 2);
}

std::vector<int> densityOpacities(const PointLayer &layer, size_t fullestCell)
{
    // One heap of equal rows must not make all the rest pale.
    std::vector<int> opacities(std::clamp<size_t>(fullestCell, 1, 400) + 1);
    for (size_t count = 1; count < opacities.size(); ++count)
        opacities[count] =
            qRound(255 * layer.opacity * (0.22 + 0.78 * std::pow(std::log1p(count) / std::log(opacities.size()), 1.6)));
    return opacities;
}

} // namespace alignscope
