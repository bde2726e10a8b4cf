#include "core/analysis/compare/shown_rows.h"

#include "core/analysis/layout/layout.h"
#include "core/compute/rows.h"
#include "core/data/random.h"

#include <algorithm>
#include <utility>

namespace alignscope {
namespace {

/// Enough to see a region by. More would make it look larger than it is.
constexpr size_t fewestShownOfRegion = 25;

Matrix asTheyAre(const Matrix &rows)
{
    Matrix points = Matrix::Zero(rows.rows(), 2);
    points.leftCols(rows.cols()) = rows.rowwise() - (rows.colwise().minCoeff() / 2 + rows.colwise().maxCoeff() / 2);
    return points / std::max(points.cwiseAbs().maxCoeff(), 1e-30F);
}

} // namespace

Indices shownPlaces(const Sample &sample, Index most)
{
    Indices places = sample.set->holdsWords() ? evenlySpaced(std::min(sample.size(), most), most)
                                              : Random(0).sample(sample.size(), most);
    std::ranges::sort(places);
    return places;
}

Indices shownPlaces(const Sample &sample, Index most, const std::vector<ChangedRegion> &regions, Side side)
{
    const Indices usual = shownPlaces(sample, most);
    Indices places = usual;
    for (const ChangedRegion &region : regions) {
        const Indices &own = region.places[side];
        if (pointsOf(region.places[side], usual).size() >= fewestShownOfRegion)
            continue;
        // Both sides keep their shares of the region.
        const size_t all = region.places.source.size() + region.places.target.size();
        for (const Index i : evenlySpaced(std::ssize(own), static_cast<Index>(fewestShownOfRegion * own.size() / all)))
            places.push_back(own[i]);
    }
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    return places;
}

Indices pointsOf(const Indices &places, const Indices &shown)
{
    Indices points;
    for (Index point = 0; point < std::ssize(shown); ++point) {
        if (std::ranges::binary_search(places, shown[point]))
            points.push_back(point);
    }
    return points;
}

std::vector<Matrix> layOutParts(const std::vector<Matrix> &parts)
{
    Matrix all = stacked(parts);
    const Matrix points = all.cols() <= 2 ? asTheyAre(all) : layOutTarget(centred(std::move(all)));
    std::vector<Matrix> ofParts;
    ofParts.reserve(parts.size());
    Index rows = 0;
    for (const Matrix &part : parts)
        ofParts.emplace_back(points.middleRows(std::exchange(rows, rows + part.rows()), part.rows()));
    return ofParts;
}

} // namespace alignscope
