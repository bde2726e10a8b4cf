#pragma once

#include "core/io/lists/score_file.h"
#include "core/model/problem.h"

namespace alignscope {

/// How well cosines in the shared space follow people's ratings.
struct Similarity
{
    double pearson = 0;
    double spearman = 0;
    double coverage = 0; ///< The share of the rated pairs that both vocabularies have.
    Index pairs = 0;
};

/// The pairs that both vocabularies have. A phrase is also tried with underscores, as word2vec writes it.
Index ratedPairsFound(const ScoredPairs &ratings, const Problem &problem);
ScoredPairs swapped(ScoredPairs ratings);

/// Throws Error if fewer than three pairs are found, or if their ratings or their cosines are all the same.
Similarity similarity(const ScoredPairs &ratings, const Problem &problem, const Mapping &mapping);

} // namespace alignscope
