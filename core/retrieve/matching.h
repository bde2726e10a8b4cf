#pragma once

#include "core/data/lexicon.h"

namespace alignscope {

/// Each row's best partner on the other side by CSLS: what self-learning trains on, and what label-free scores rest on.
class Matching
{
public:
    /// Takes rows of length 1. One pass over the products finds each row's ten nearest both ways, and a partner is
    /// sought among the rows that are in either list: a quarter of the work of exact CSLS, for nearly its answers.
    Matching(const MatrixView &sources, const MatrixView &targets);

    /// Pairs that choose each other, by source row.
    RowPairs mutual() const;
    /// Every row with its choice. A mutual pair is there twice.
    RowPairs both() const;

    /// The mean CSLS of every row with its choice. It needs no labels, and rises as the map gets better.
    double agreement() const;

private:
    struct Choice
    {
        Index row = 0;
        float score = -std::numeric_limits<float>::infinity();
    };

    std::vector<Choice> m_ofSource;
    std::vector<Choice> m_ofTarget;
};

} // namespace alignscope
