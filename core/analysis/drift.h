#pragma once

#include "core/align/problem.h"
#include "core/io/streams/table.h"
#include "core/retrieve/retrieval.h"

namespace alignscope {

/// A label that both sides have, and how far it moved between them.
struct Drift
{
    RowPair rows;
    double distance = 0; ///< 1 − cosine, after alignment.
    Indices oldNeighbours = {}; ///< In the source.
    Indices newNeighbours = {};
};

struct DriftRanking
{
    Index shared = 0; ///< The labels that were compared.
    double median = 0; ///< Of their distances.
    std::vector<Drift> moved; ///< The furthest first.
};

/// Compares the shared labels that are among the rows of `space`, and keeps the `count` that moved most.
DriftRanking rankDrift(const EmbeddingSet &source, const EmbeddingSet &target, const SpaceView &space, Index count,
                       Index neighbours);

Table driftTable(const DriftRanking &ranking, const EmbeddingSet &source, const EmbeddingSet &target);

} // namespace alignscope
