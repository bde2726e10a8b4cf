#pragma once

#include "core/data/lexicon.h"
#include "core/data/side.h"

namespace alignscope {

/// Each row's best partner on the other side by CSLS: what self-learning trains on, and what label-free scores rest on.
class Matching
{
public:
    /// Takes rows of length 1. One pass over the products finds each row's ten nearest both ways, and a partner is
    /// sought among the rows that are in either list: a quarter of the work of exact CSLS, for nearly its answers.
    ///
    /// `rejected`, in rising order, are never matched. For rows that were drawn from larger sets, all pairs are given
    /// by their `numbers` there.
    Matching(const MatrixView &sources, const MatrixView &targets, const RowPairs &rejected = {},
             BySide<Indices> numbers = {});

    /// Pairs that choose each other.
    RowPairs mutual() const;
    /// Every row with its choice. A mutual pair is there twice.
    RowPairs both() const;

    /// The share of the mutual pairs that either side chooses in `other` too, which must be of the same rows.
    /// Neither may have `numbers`.
    double shareAlsoIn(const Matching &other) const;

    /// The mean CSLS of every row with its choice. It needs no labels, and rises as the map gets better.
    double agreement() const;

private:
    struct Choice
    {
        Index row = 0;
        float score = -std::numeric_limits<float>::infinity();
        bool rejected = false; ///< For want of any other.
    };

    RowPair pair(Index source, Index target) const;

    std::vector<Choice> m_ofSource;
    std::vector<Choice> m_ofTarget;
    BySide<Indices> m_numbers;
};

} // namespace alignscope
