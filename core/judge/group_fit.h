#pragma once

#include "core/judge/candidate.h"

/// How well a map brings groups and regions together, by MMD. Unlike nearest neighbours, it sees their sizes.
namespace alignscope {

/// σ² of the Gaussian kernel, as a share of a cloud's spread: wide enough to blur single rows, and no more.
constexpr double groupVariance = 0.17;

struct GroupFit
{
    double mmd = 0; ///< MMD², unbiased, between the mapped source and the target.
    double noise = 0; ///< Its standard deviation between two samples of one distribution.

    /// As a log-likelihood, to compare maps of the same rows by: twice the MMD² is about a tenth as likely.
    double logOdds() const;
};

GroupFit groupFit(const Candidate &candidate);

/// The same, against how much there is to fit.
struct ShapeFit
{
    GroupFit between;
    double shape = 0; ///< MMD² between a side and a Gaussian of its mean and covariance, as the mean of both sides.

    /// Clouds without a shape of their own fit each other whether or not they are related.
    bool hasShape() const { return shape > 5 * between.noise; }
    /// 0 if the sides could be samples of one distribution, and 1 if they differ as much as each does from a Gaussian.
    double misfit() const;
};

ShapeFit shapeFit(const Candidate &candidate, Random &random);
/// The same for rows that are in one space already, by their distances.
ShapeFit shapeFit(const BySide<MatrixView> &rows, Random &random);

/// Unrelated groups seldom fit better than this.
constexpr double tolerableMisfit = 0.35;

} // namespace alignscope
