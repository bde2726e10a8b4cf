#pragma once

#include "core/analysis/chart.h"
#include "core/model/problem.h"
#include "core/retrieve/retrieval.h"

namespace alignscope {

/// Studies that compare every row with every other use only this many rows, from the top of each side.
constexpr Index studiedRows = 20000;

/// For each row of each side: how many rows of the other side have it among their ten nearest.
using Hubness = BySide<Eigen::ArrayXi>;
Hubness hubnessOf(const SpaceView &space);

/// Both sides' spectra, the map's singular values, hubness, and the cosines of matched against random pairs.
/// `space` holds the first rows of both sides under `mapping`.
std::vector<Chart> diagnose(const Problem &problem, const Mapping &mapping, const SpaceView &space);

} // namespace alignscope
