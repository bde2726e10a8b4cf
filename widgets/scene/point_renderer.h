#pragma once

#include "core/analysis/shared_axes.h"
#include "widgets/common/selection.h"
#include "widgets/scene/colouring.h"

#include <QLineF>

#include <bitset>

/// What a renderer of points is asked to draw, and the rules that make all renderers draw it alike.
namespace alignscope {

/// For each side, a bit for each level of a colouring.
using LevelMask = BySide<std::bitset<256>>;

/// Some of a frame's points. Where they are few, each is a dot. Where they are dense, each small cell gets its points'
/// mean colour or their commonest category instead, the stronger the more there are.
struct PointLayer
{
    CloudFramePtr frame;
    LevelMask hidden = {};
    double opacity = 1;
    std::optional<QColor> plain = {}; ///< In place of the colouring's colours.
    bool selectedOnly = false;
};

/// Lines that are one pixel wide.
struct LineLayer
{
    QList<QLineF> lines; ///< From the area's corner.
    QColor colour;
};

/// Later layers cover earlier ones, and lines cover points. Pixels are the painter's.
struct PointDrawing
{
    QRectF area;
    double scale = 1; ///< The raster's pixels for each of the painter's.
    /// Takes (x, y, z, 1) to pixels across and down from the area's corner, and to a nearness from about 0 at the back
    /// to 255 at the front.
    Eigen::Matrix4f lens;
    ColouringPtr colouring;
    SelectionPtr selection; ///< May be null if no layer asks for it.
    std::vector<PointLayer> points = {};
    std::vector<LineLayer> lines = {};

    QSize rasterSize() const { return (area.size() * scale).toSize().expandedTo({1, 1}); }
};

class PointRenderer
{
public:
    virtual ~PointRenderer() = default;

    /// Draws over what is there. Throws std::bad_alloc if there is no room for the raster.
    virtual void paint(QPainter &painter, const PointDrawing &drawing) = 0;
    /// Whether a million points take so long that the GUI thread had better hand them to a job.
    virtual bool isSlow() const = 0;
};

/// Calls visit(side, row) for the first rows of both sides. The most frequent come last, and the sides take turns, so
/// that neither hides the other.
template <typename Visit>
void inDrawingOrder(const BySide<Index> &rows, const Visit &visit)
{
    const auto offer = [&](Side side, Index row) {
        if (row >= 0 && row < rows[side])
            visit(side, row);
    };
    for (Index row = std::max(rows.source, rows.target) - 1; row >= 0; row -= 2) {
        offer(Side::Source, row);
        offer(Side::Target, row);
        offer(Side::Target, row - 1);
        offer(Side::Source, row - 1);
    }
}

/// The colour of each level in one layer.
std::array<QRgb, 256> levelColours(const PointDrawing &drawing, const PointLayer &layer);
/// Whether a layer's levels are categories, and not places along a ramp.
bool showsCategories(const PointDrawing &drawing, const PointLayer &layer);

struct DotLook
{
    float diameter; ///< In the raster's pixels.
    float opacity;
    bool targetAsRings;
};

/// For a layer with `count` points in view, which is above 0. Empty if they are so many that a density is drawn.
std::optional<DotLook> dotLook(const PointDrawing &drawing, const PointLayer &layer, size_t count);

/// The side of a density's cells, in the painter's pixels.
constexpr int densityCell = 2;
QSize densityCells(const PointDrawing &drawing);
/// A cell's opacity, from 0 to 255, by its count of points. Counts beyond the last one get the last.
std::vector<int> densityOpacities(const PointLayer &layer, size_t fullestCell);

} // namespace alignscope
