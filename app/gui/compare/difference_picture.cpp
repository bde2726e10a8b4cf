#include "app/gui/compare/difference_picture.h"

#include "core/analysis/compare/shown_rows.h"
#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/report/report.h"

namespace alignscope {
namespace {

EmbeddingSetPtr shownSet(const Sample &sample, const Indices &places)
{
    PointSet points = pointSetOf(sample, places);
    VectorTable table{std::move(points.labels), std::move(points.before), sample.name, {}, {},
                      std::move(points.columns)};
    table.labelRules.keepsRepeats = true;
    return std::make_shared<const EmbeddingSet>(std::move(table));
}

} // namespace

DifferencePicture pictureOf(const SampleComparison &comparison, size_t which)
{
    const Difference &difference = comparison.differences[which];
    const BySide<const Sample *> sides = comparison.sides(which);
    BySide<Indices> shown;
    BySide<Vector> witness;
    for (const Side side : bothSides) {
        shown[side] = shownPlaces(*sides[side], pointsPerPart(2), difference.regions, side);
        witness[side] = difference.scores[side](shown[side]);
    }
    const std::vector<Matrix> points =
        layOutParts({sides.source->vectorsAt(shown.source), sides.target->vectorsAt(shown.target)});
    Atlas atlas{{points[0], points[1]}, {Partition()}};

    // All other rows make a first region, which has no name and so is not drawn.
    Partition &partition = atlas.levels[0];
    partition.regions.emplace_back();
    for (const Side side : bothSides)
        partition.regionOfRow[side].resize(shown[side].size());

    DifferencePicture picture;
    for (const ChangedRegion &changed : difference.regions) {
        const BySide<Indices> rows{pointsOf(changed.places.source, shown.source),
                                   pointsOf(changed.places.target, shown.target)};
        picture.regions.push_back(std::make_shared<const Selection>(Selection{rows, {}}));
        const Matrix own = gather(atlas.layout[changed.richer], rows[changed.richer]);
        if (own.rows() == 0)
            continue;
        for (const Side side : bothSides) {
            for (const Index row : rows[side])
                partition.regionOfRow[side][row] = static_cast<std::int32_t>(partition.regions.size());
        }
        Region &region = partition.regions.emplace_back();
        Index middle = 0;
        (own.rowwise() - Eigen::RowVector2f(medianOf(own.col(0)), medianOf(own.col(1))))
            .rowwise()
            .squaredNorm()
            .minCoeff(&middle);
        region.centre = own.row(middle);
        region.names[changed.richer] = changed.name;
    }
    const Problem problem{shownSet(*sides.source, shown.source), shownSet(*sides.target, shown.target), {}};
    picture.data = std::make_shared<const Dataset>(Dataset{problem, {}, {}, {}});
    picture.frame = atlasFrame(atlas.layout);
    picture.marks.witness = std::make_shared<const WitnessField>(smoothedWitness(atlas.layout, witness));
    const Index rows = sides.source->size() + sides.target->size();
    if (const Index count = points[0].rows() + points[1].rows(); count < rows)
        picture.caption =
            QString::fromStdString(concat("It shows ", counted(count, "point"), " for ", counted(rows, "row"), ". "));
    picture.caption += difference.different ? "Shading marks where one set has more rows than the other."
                                            : "Any shading is within what chance does.";
    picture.marks.regions = std::make_shared<const Atlas>(std::move(atlas));
    return picture;
}

} // namespace alignscope
