#pragma once

#include "core/workflow/dataset.h"
#include "widgets/plots/figure.h"
#include "widgets/scene/atlas_marks.h"
#include "widgets/scene/camera.h"
#include "widgets/scene/label_layout.h"
#include "widgets/scene/spots.h"

#include <optional>
#include <set>

class QPainter;
class QPolygonF;

namespace alignscope {

/// Everything that a picture of both sides depends on, along principal components or as an atlas. Copies are cheap, and
/// any thread may draw one.
class CloudScene : public Figure
{
public:
    enum class Arrangement { After, Before, SideBySide, Overlaid };

    /// One part of the picture, and how points get there.
    struct Pane
    {
        QRectF area;
        CloudFramePtr frame;
        PlaneCamera camera; ///< For pixels within the area.
        Eigen::Matrix3f turn; ///< Its rows point right, up and toward the viewer.
        Eigen::Matrix4f lens; ///< As a PointDrawing has it.

        /// Within the whole picture.
        QPointF pixelOf(const Eigen::RowVector3f &point) const;
        std::optional<QPointF> pixelOf(SideRow point) const;
    };

    DatasetPtr data;
    CloudFramePtr before;
    CloudFramePtr after;
    ColouringPtr colouring;
    std::set<size_t> hiddenEntries; ///< Indices into the colouring's entries. Their points are not drawn or picked.
    SelectionPtr selection;
    QString selectionNote; ///< Follows the count of selected points in the legend.
    std::vector<SideRow> neighbours; ///< Of the selection's focus.
    Index knownPairs = 0; ///< Of which the frames may link only the first.
    Components components{0, 1, 2};
    Arrangement arrangement = Arrangement::After;
    bool labelled = true;
    bool is3d = false; ///< In three dimensions.
    QPointF orbit{-30, 20}; ///< Degrees around the upright axis, and above the horizon.
    PlaneCamera camera;
    std::optional<AtlasMarks> atlas; ///< With it the frames are a layout within −1 and 1, whose axes mean nothing.
    QString caption; ///< Under the points.
    bool captionWarns = false;

    /// Empty until there are frames.
    std::vector<Pane> panes(QSize size) const;
    /// The nearest point within a few pixels.
    std::optional<SideRow> pointAt(QPointF pixel, QSize size) const;
    Selection pointsWithin(const QPolygonF &lasso, QSize size) const;
    QString labelOf(SideRow point) const;

    struct LegendHit
    {
        size_t entry = 0; ///< Of the colouring.
        bool onMark = false; ///< And not on its text.
    };
    /// Only entries that stand for points are found.
    std::optional<LegendHit> legendEntryAt(QPointF pixel, QSize size) const;
    /// The points of one of the colouring's entries, less those that other entries hide.
    Selection pointsOfEntry(size_t entry) const;

    /// `scale` is the raster's pixels for each of the painter's. Returns the labels that it drew.
    /// Throws std::bad_alloc if there is no room for the raster.
    QList<LabelLayout::Label> paint(QPainter &painter, QSize size, double scale, PointRenderer &renderer) const;

    bool isEmpty() const override { return !after; }
    void paintFigure(QCPPainter &painter, QSize size, double rasterScale) override;
    Table figureTable() const override;

private:
    /// Of the legend and the caption, from the left edge.
    static constexpr int indent = 12;

    static void addToMask(LevelMask &mask, const Colouring::Entry &entry);
    LevelMask hiddenLevels() const;
    Legend legend() const;
    std::vector<Spot> spotsIn(const Pane &pane) const;
    int captionHeight(int width) const;
    std::vector<PointLayer> pointLayers(const Pane &pane) const;
    std::vector<LineLayer> lineLayers(const Pane &pane) const;
    void paintMarks(QPainter &painter, const Pane &pane, const LineLayer &links) const;
    void paintAxes(QPainter &painter, const Pane &pane) const;
    void paintCaption(QPainter &painter, QSize size) const;
    /// Also returns about how many such points are in view.
    std::pair<std::vector<Spot>, double> spotsToLabel(const Pane &pane) const;
    std::vector<SideRow> inspectedPoints() const;
    QList<LabelLayout::Label> paintLabels(QPainter &painter, const Pane &pane) const;
};

} // namespace alignscope
