#pragma once

#include "core/io/streams/table.h"
#include "core/model/problem.h"
#include "core/retrieve/retrieval.h"

namespace alignscope {

/// A label that both sides have, and how far it moved between them.
struct Drift
{
    RowPair rows;
    double distance = 0; ///< 1 − cosine, in the space that the ranking names.
    /// The median distance of labels that are about as rare, taking rows to run from the most frequent down.
    double noise = 0;
    double excess = 0; ///< How far the distance lies above that, in robust standard deviations of those labels.
    Indices oldNeighbours = {}; ///< In the source.
    Indices newNeighbours = {};
};

enum class DriftOrder {
    Distance, ///< Rare words lead, as their vectors are the least certain.
    Excess,
};

struct DriftRanking
{
    Index shared = 0; ///< The labels that were compared.
    double median = 0; ///< Of their distances.
    std::vector<Drift> moved; ///< The furthest first.
    DriftOrder order = DriftOrder::Distance;
    /// False if the sides are in one space already. They are then compared as they are, since a map that was fitted to
    /// these very labels would take up some of their drift.
    bool mapped = true;
    std::string obstacle = {}; ///< If no label could be compared, why not.
};

/// Compares the shared labels that are among the rows of `space`, and keeps the `count` that moved most.
/// Row numbers count as labels only if rows with the same number have much the same neighbours.
DriftRanking rankDrift(const EmbeddingSet &source, const EmbeddingSet &target, const SpaceView &space, Index count,
                       Index neighbours, DriftOrder order = DriftOrder::Distance);

/// A ranking by excess has two more columns at the end: the noise and the excess.
Table driftTable(const DriftRanking &ranking, const EmbeddingSet &source, const EmbeddingSet &target);

} // namespace alignscope
