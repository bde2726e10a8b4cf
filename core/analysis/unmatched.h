#pragma once

#include "core/data/side.h"
#include "core/retrieve/retrieval.h"

/// What one side has and the other lacks.
namespace alignscope {

/// MMD's witness function at each row, relative to the density there: (own − other) / (own + other), where each is the
/// mean kernel value to that side's rows. It runs from −1 to 1, and is positive where the row's own side has more mass.
/// The kernel's width follows the distance between neighbours. Reports progress to the WorkScope.
BySide<Vector> relativeWitness(const SpaceView &space);

/// For each row, how unlikely it is to have a counterpart, in standard deviations of its side: the witness function
/// and the distance to the other side's nearest row, averaged over the row's neighbours. The time is nearly
/// linear in the rows. Reports progress.
BySide<Vector> unmatchedScores(const SpaceView &space);

} // namespace alignscope
