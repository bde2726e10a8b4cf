#pragma once

#include "core/analysis/layout/atlas.h"
#include "core/analysis/layout/witness_field.h"
#include "core/analysis/shared_axes.h"
#include "core/judge/verdict.h"
#include "widgets/plots/legend.h"

namespace alignscope {

class CloudScene;
class LabelLayout;
class PlaneCamera;

/// What an atlas draws besides its points. Each part is null until it is known, or if it is not wanted.
struct AtlasMarks
{
    AtlasPtr regions;
    std::shared_ptr<const WitnessField> witness;

    Legend legend() const;
    /// `camera` is for pixels within `area`.
    void paintShading(QPainter &painter, const QRectF &area, const PlaneCamera &camera) const;
    /// Of the level that suits the zoom, the largest regions first, for as long as they leave the points in sight.
    void paintNames(QPainter &painter, const PlaneCamera &camera, LabelLayout &layout, const Palette &colours) const;
};

/// With links for those of the pairs whose rows both have a point.
CloudFramePtr atlasFrame(const Layout &layout, const RowPairs &pairs = {});

/// An atlas that has no points yet, with its camera set.
CloudScene emptyAtlasScene();

/// Gives the scene that caption, after a warning if there is a verdict and it is not "aligned".
void captionAtlas(CloudScene &scene, const Verdict *verdict, const QString &text);
/// The same with how well the sides mix. It also warns if the layout did not run to its end.
void captionFinishedAtlas(CloudScene &scene, const Verdict *verdict, const Atlas &atlas, bool stoppedEarly);

} // namespace alignscope
