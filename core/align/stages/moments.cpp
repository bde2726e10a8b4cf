#include "core/align/stages/moments.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"

#include <algorithm>

namespace alignscope {
namespace {

/// From 1 for a pair that is as close as most are, to 0 for one that is no closer than two strangers.
Vector trustIn(const Vector &cosines)
{
    const float usual = medianOf(cosines);
    // A map that bears out hardly any of them is no judge.
    if (usual < 0.1F)
        return Vector::Ones(cosines.size());
    return (cosines / usual).cwiseMax(0).cwiseMin(1).cwiseAbs2();
}

} // namespace

Moments momentsOf(const Candidate &candidate, const RowPairs &matches, Fit fit)
{
    RowPairs all = matches;
    all.insert(all.end(), candidate.pairs.begin(), candidate.pairs.end());
    Matrix x = gather(*candidate.source.working, sourceRows(all));
    Matrix y = gather(*candidate.target.working, targetRows(all));
    if (const Index known = std::ssize(candidate.pairs); known > 0) {
        // Together they may weigh a quarter of the matches. None may own a direction, or it would bear itself out.
        const auto quarter = static_cast<float>(matches.size()) / 4;
        const float weight = std::max(1.0F, quarter / static_cast<float>(std::max({known, x.cols(), y.cols()})));
        const Vector roots = (weight * trustIn(candidate.cosines(candidate.pairs))).cwiseSqrt();
        x.bottomRows(known).array().colwise() *= roots.array();
        y.bottomRows(known).array().colwise() *= roots.array();
    }
    if (fit == Fit::Orthogonal)
        return {productAtB(x, y), {}, {}};
    return Moments::of(x, y);
}

} // namespace alignscope
