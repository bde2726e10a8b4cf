#pragma once

#include "core/data/random.h"
#include "core/join/spaces/members.h"

/// The features by which a member's rows enter a closed form.
namespace alignscope {

/// Up to `count` principal components, or kernel principal components. Columns in unlike units must first be brought to
/// one spread, and components or counts are hurt by that. So it takes the way that best predicts the `partners` of
/// these `rows` of the member, on rows that are left out.
Chain bestDescription(const Member &member, bool byKernel, Index count, const std::vector<Indices> &rows,
                      const std::vector<Matrix> &partners, Random random);

/// A few principal components of the columns as they are, and of the standardised ones: what there is to predict of a
/// partner whose own best description is not known.
Matrix bothSummaries(const Matrix &vectors);

/// Places a member in a space that stays as it is, by a regression from its best description. `partners` are where
/// these rows belong.
void placeByRegression(Member &member, const Indices &rows, const Matrix &partners, Random &random);

} // namespace alignscope
