#pragma once

#include "core/data/random.h"
#include "core/join/spaces/linking.h"

namespace alignscope {

/// Self-learning on many members at once: matches the rows of their couples in the space where they are placed, fits
/// all chains to those matches and the known pairs, and repeats. The `fixed` members stay; if there are any, the others
/// are fitted into their space, and otherwise into a new one.
void refineByMatches(Members &members, const std::vector<size_t> &moving, const std::vector<size_t> &fixed,
                     const PairsOfCouples &known, bool shrinksOutsized, Random &random, JoinSteps &steps);

} // namespace alignscope
