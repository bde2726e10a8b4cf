#pragma once

#include "core/model/problem.h"
#include "core/retrieve/retrieval.h"

#include <optional>

namespace alignscope {

/// How alike two spaces are: whether rows that are neighbours in one have partners that are neighbours in the other.
struct Likeness
{
    Index pairs = 0; ///< Neighbours are sought among these, each side in its own space.
    bool ofMatches = false; ///< They are the map's mutual matches, which flatter, for want of true pairs.
    double overlap = 0; ///< The share of a row's 10 nearest whose partners are among its partner's 10 nearest.
    double chance = 0; ///< What unrelated spaces would give.

    /// In two sentences.
    std::string text() const;
};

/// On up to 1,000 of `truePairs`, or with fewer than 100 on the mutual matches in `space`. Nothing if those are too
/// few.
std::optional<Likeness> likeness(const Problem &problem, const RowPairs &truePairs, const SpaceView &space);

} // namespace alignscope
