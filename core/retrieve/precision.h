#pragma once

#include "core/data/lexicon.h"
#include "core/data/random.h"
#include "core/retrieve/retrieval.h"

namespace alignscope {

constexpr Index deepestRank = 10;

/// Fractions of queries with a listed translation among the best 1, 5 and 10. They are 0 without queries.
struct Precision
{
    Index queries = 0;
    double at1 = 0;
    double at5 = 0;
    double at10 = 0;
};

/// The queries whose row lies in [from, to). Rows are taken to run from the most frequent down.
struct FrequencyBin
{
    Index from = 0;
    Index to = 0;
    Precision precision;
};

struct Evaluation
{
    Precision overall;
    double coverage = 0; ///< The share of the list's source labels that could be scored.
    std::vector<FrequencyBin> bins;
    Indices queries; ///< The source rows that were scored, rising.
    Indices ranks; ///< Of each query's first right answer, from 0. Beyond the search's depth, the largest Index.
};

/// The precision among the queries of each group, in the order of `groups.names`. The groups are of the source rows.
std::vector<Precision> precisionByGroup(const Evaluation &evaluation, const Grouping &groups);

/// Scores distinct source words, as MUSE and VecMap do: any listed translation counts, and words that cannot be
/// scored lower the coverage, not the precision.
Evaluation evaluate(const SpaceView &space, const Lexicon &test, Retrieval rule);

/// The same from an existing search: row i of `found` has at least the `deepestRank` best answers to
/// testQueries(test)[i].
Evaluation evaluate(const Neighbours &found, const Lexicon &test, Index sourceRows);

/// The distinct source rows of the pairs, rising.
Indices testQueries(const Lexicon &test);

/// The papers' edges (5,000, 20,000, 50,000, 100,000, 200,000) for a vocabulary beyond 20,000, where their rare words
/// begin; five equal bins for a smaller one.
Indices frequencyEdges(Index rows);

/// The mean over the pairs' words of 1 / the rank of their best right answer among `targets`, by cosine, plus a
/// thousandth of the pairs' mean cosine to break ties. Row i of `queries` is the source of pair i.
double meanReciprocalRank(const MatrixView &queries, const MatrixView &targets, const RowPairs &pairs);

/// Sets aside the pairs of about that share of the source words, at least one and never all. Returns them.
RowPairs setAside(RowPairs &pairs, double share, Random &random);

} // namespace alignscope
