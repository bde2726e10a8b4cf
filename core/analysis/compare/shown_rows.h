#pragma once

#include "core/analysis/compare/compare.h"

/// Pictures of samples that may be too large to draw whole.
namespace alignscope {

/// At most `most` places of the sample, rising: its first words, or else random rows.
Indices shownPlaces(const Sample &sample, Index most);

/// The same, with a few rows of each of these regions on top, so that none is lost from the picture.
Indices shownPlaces(const Sample &sample, Index most, const std::vector<ChangedRegion> &regions, Side side);

/// Where among the `shown` places those of `places` are that are shown. Both rise.
Indices pointsOf(const Indices &places, const Indices &shown);

/// Rows of one width in one plane, within −1 and 1: by t-SNE, or as they are if they have at most two dimensions. There
/// is a matrix of points for each one of rows. Reports progress to the WorkScope.
std::vector<Matrix> layOutParts(const std::vector<Matrix> &parts);

} // namespace alignscope
