#pragma once

#include "core/compute/top_k.h"
#include "core/model/options.h"

namespace alignscope {

enum class Retrieval {
    Nearest, ///< Cosine.
    Csls, ///< Twice the cosine, less each point's mean cosine to its 10 nearest points of the other side.
    Gc, ///< The target that ranks the query highest among pivots drawn from the mapped sources (Dinu et al.).
    GcTargetPivots, ///< The same with pivots drawn from the targets, as Hamilton words it.
};

constexpr Index cslsNeighbours = 10;

/// The names that users give the rules, in the enum's order.
const std::vector<std::string> &retrievalNames();
Retrieval retrievalNamed(std::string_view name);

/// Both sides in one space, as rows of length 1.
struct SpaceView
{
    MatrixView sources;
    MatrixView targets;

    SpaceView reversed() const { return {targets, sources}; }
    /// Only the first rows of each side.
    SpaceView first(Index rows) const;
};

/// The same, owning the rows.
struct SearchSpace
{
    Matrix sources;
    Matrix targets;

    operator SpaceView() const { return {sources, targets}; }
};

/// The k best targets for the given source rows, with the rule's own scores. Works in blocks, and reports progress to
/// the WorkScope. For GC the score is half the cosine, less the number of pivots that the target prefers.
Neighbours retrieve(const SpaceView &space, const Indices &queries, Index k, Retrieval rule);

} // namespace alignscope
