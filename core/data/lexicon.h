#pragma once

#include "core/data/embedding_set.h"

#include <compare>

namespace alignscope {

struct LabelPair
{
    std::string source;
    std::string target;
    auto operator<=>(const LabelPair &) const = default;
};

/// Pairs of labels as a user gave them.
struct PairList
{
    std::vector<LabelPair> pairs;
    std::string name; ///< What messages call it.
    std::vector<std::string> warnings;
    bool spelledOut = false; ///< It has labels as the files spell them, and no plain words for tokens.
};

struct RowPair
{
    Index source = 0;
    Index target = 0;
    auto operator<=>(const RowPair &) const = default;
};

using RowPairs = std::vector<RowPair>;

/// A pair list looked up in two embedding sets.
struct Lexicon
{
    RowPairs pairs; ///< Distinct, in the list's order.
    Index unmatchedSources = 0; ///< Distinct source labels of the list that are in none of `pairs`.
    Index unmatchedTargets = 0;
    std::vector<std::string> warnings; ///< The list's own, and what the look-up skipped or folded.
};

/// The rows that a person means by the pair, if both sets have them. Plain words name the tokens that start a word,
/// but with a token's marker on either side, both labels are taken as spelled.
std::optional<RowPair> findPair(const LabelPair &pair, const EmbeddingSet &source, const EmbeddingSet &target);

/// Throws Error if no pair is in both sets.
Lexicon lookUp(const PairList &list, const EmbeddingSet &source, const EmbeddingSet &target);

/// The rows whose labels both sets share. Between tokens of two styles, words pair with words and suffixes with
/// suffixes.
RowPairs identicalLabels(const EmbeddingSet &source, const EmbeddingSet &target);

Indices sourceRows(const RowPairs &pairs);
Indices targetRows(const RowPairs &pairs);
RowPairs swapped(RowPairs pairs);
Lexicon swapped(Lexicon lexicon);
/// `first`, then those of `second` that it lacks.
RowPairs merged(const RowPairs &first, const RowPairs &second);

} // namespace alignscope
