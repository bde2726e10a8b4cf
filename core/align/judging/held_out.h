#pragma once

#include "core/judge/candidate.h"

namespace alignscope {

/// How the fit does on the user's pairs when it is made without them (cross-validation).
///
/// A map that was fitted to the pairs alone is fitted again without some. One that was fitted to its own matches too
/// keeps those, but for the rows that are held out.
struct HeldOutPairs
{
    /// For each pair that was held out, the share of the targets that lie nearer than its partner.
    Vector shares;
    double amongTen = 0; ///< The share of those pairs whose partner is among the ten nearest training rows.
    /// The mean cosine to the partner, over that from a target to its ten nearest, both about the targets' mean.
    double closeness = 0;
    double explained = 0; ///< As in Verdict.

    /// The mean of √share, which weighs rows and groups alike. Lower is better.
    double loss() const { return shares.cwiseSqrt().mean(); }
    /// By how many standard errors the mean share is below that of chance.
    double significance() const;
};

/// Nothing if the pairs are too few. `forward` is the state's finished forward map, and `fittedPairs` what
/// completeMapping() was given.
std::optional<HeldOutPairs> holdOutPairs(const State &state, const Chain &forward, const RowPairs &fittedPairs,
                                         Random &random);

/// `count` parts of the pairs, at most `size` source rows each. All pairs of a source row are in one part.
std::vector<RowPairs> foldsOf(const RowPairs &pairs, Index count, Index size, Random &random);
/// The pairs that share no row with `fold`, or else those that share no source row.
RowPairs withoutRowsOf(const RowPairs &pairs, const RowPairs &fold);

constexpr Index fewestPairsToExplain = 50;

} // namespace alignscope
