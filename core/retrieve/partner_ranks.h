#pragma once

#include "core/retrieve/precision.h"

namespace alignscope {

/// Precision, and two scores of where the true partners stand among all rows. A row with several partners counts once,
/// by its best.
struct RankedEvaluation
{
    Evaluation precision;
    /// The mean of 1 / rank by the retrieval rule, from 1 (all first) down. Under CSLS and GC, which need a search, a
    /// rank beyond 100 counts as 0.
    double meanReciprocalRank = 0;
    /// The fraction of samples closer than the true match: the share of the other side's other rows whose cosine is
    /// higher than the partner's, averaged over rows and then over both directions. 0 is perfect, and 0.5 is chance.
    double foscttm = 0;
};

/// For each query, the share of `candidates` that is nearer to it than its own row of `partners`. All have length 1.
/// Ties count half, so a map that takes all rows to one place is no better than chance.
Vector sharesNearer(const MatrixView &queries, const MatrixView &partners, const MatrixView &candidates);

/// Takes two more passes over the products than evaluate(). Reports progress to the WorkScope.
RankedEvaluation evaluateRanks(const SpaceView &space, const Lexicon &test, Retrieval rule);

} // namespace alignscope
