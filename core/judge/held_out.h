#pragma once

#include "core/judge/candidate.h"

/// Scoring a map on known pairs.
namespace alignscope {

/// Fewer pairs say too little to choose by.
constexpr Index fewestPairsToJudge = 8;
/// From here on, a fifth of the pairs says something by itself.
constexpr Index fewestPairsToExplain = 50;

/// A map is of use if it halves the FOSCTTM of chance.
constexpr double usefulFoscttm = 0.25;

/// How some pairs fare, one value for each. Pairs are in the order of their folds.
struct PairScores
{
    /// The share of the other side that lies nearer than the partner, as the mean of both directions.
    Eigen::ArrayXf shares;
    Eigen::ArrayXf errors; ///< Of a map in place: the squared distance to the partner.
    Indices foldEnds;
    bool heldOut = true; ///< The map has not seen them.

    void append(const PairScores &fold);

    /// The fraction of samples closer than the true match: 0 is perfect, and 0.5 is chance.
    double foscttm() const { return shares.mean(); }
    /// Two standard errors above that.
    double foscttmAtWorst() const;
    /// By how many standard errors it is below chance.
    double significance() const;
};

/// `pairs` are of working rows.
PairScores scorePairs(const Candidate &candidate, const RowPairs &pairs);

/// For each pair of working rows, the share of the targets that lie nearer than the partner.
Vector sharesBeforePartners(const Candidate &candidate, const RowPairs &pairs);
/// The same for the last few hundred, among which are those that the user gave in answer to a question.
Vector sharesOfKnownPairs(const Candidate &candidate, const RowPairs &pairs);

/// On the validation pairs: the mean over their words of 1 / the rank of the best right answer. The mean cosine breaks
/// ties.
double validationScore(const Candidate &candidate);

/// The pairs that a fit is judged on, in up to `count` random folds: the user's or, if those are few, the weak ones
/// too. They count the prepared rows. Empty if they are too few. All pairs of a source row are in one fold.
std::vector<RowPairs> foldsToJudge(const Candidate &start, Index count, Random &random);
/// `count` parts of the pairs, at most `size` source rows each.
std::vector<RowPairs> foldsOf(const RowPairs &pairs, Index count, Index size, Random &random);
/// The pairs that share no row with any of `others`.
RowPairs apartFrom(RowPairs pairs, const RowPairs &others);
/// The same or, if that leaves none, those that share no source row.
RowPairs withoutRowsOf(const RowPairs &pairs, const RowPairs &fold);

} // namespace alignscope
