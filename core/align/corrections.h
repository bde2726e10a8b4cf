#pragma once

#include "core/model/problem.h"

namespace alignscope {

/// A user's word on single pairs. No pair is in both lists.
struct Corrections
{
    std::vector<LabelPair> accepted;
    std::vector<LabelPair> rejected;

    /// Takes them out of both.
    void forget(std::vector<LabelPair> pairs);

    bool operator==(const Corrections &) const = default;
};

/// The rows of those pairs whose labels both sides have.
RowPairs rowsOf(const std::vector<LabelPair> &pairs, const Problem &problem);

/// With the accepted pairs added, and the rejected ones kept out.
Problem corrected(Problem problem, const Corrections &corrections);

/// The test pairs without the words that were given a pair.
Lexicon withoutAccepted(Lexicon test, const Corrections &corrections, const Problem &problem);

} // namespace alignscope
