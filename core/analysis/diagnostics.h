#pragma once

#include "core/align/problem.h"
#include "core/analysis/chart.h"
#include "core/retrieve/retrieval.h"

#include <array>

namespace alignscope {

/// Whatever compares all rows with all looks at this many of the first ones.
constexpr Index studiedRows = 20000;

/// For each row of the source, and then of the target: how many rows of the other side have it among their ten nearest.
using Hubness = std::array<Eigen::ArrayXi, 2>;
Hubness hubnessOf(const SpaceView &space);

/// Both sides' spectra, the map's singular values, hubness, and the cosines of matched against random pairs.
/// `space` holds the first rows of both sides under `mapping`.
std::vector<Chart> diagnose(const Problem &problem, const Mapping &mapping, const SpaceView &space);

} // namespace alignscope
