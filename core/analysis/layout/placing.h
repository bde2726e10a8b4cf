#pragma once

#include "core/data/matrix.h"

/// Giving further rows a place in a finished layout, which does not move for them.
namespace alignscope {

/// Up to `count` rows that stand for a set, rising: half are its first ones, which among words are the most frequent,
/// and the others are evenly spaced over the rest.
Indices representativeRows(Index rows, Index count);

/// Puts each row where most of its nearest anchors lie, and so never into the gap between two islands. `rows` and
/// `anchors` have length 1 in one space; `places` has each anchor's point. Returns rows × 2, and reports progress.
///
/// For many rows, the search looks only at the anchors around the row's nearest k-means centre.
Matrix placeAmong(const MatrixView &rows, const MatrixView &anchors, const Matrix &places);

} // namespace alignscope
