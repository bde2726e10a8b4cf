#pragma once

#include "core/estimate/moments.h"

#include <map>

/// Estimators for more than two sets. Each gives a matrix for every set, into one space.
namespace alignscope {

/// The Moments of the pairs between any two of several sets.
struct JointMoments
{
    explicit JointMoments(size_t sets) : own(sets), pairs(sets) { }

    /// `moments` are of `count` pairs, with `source` for their source. Each counts `weight` times.
    void add(size_t source, size_t target, const Moments &moments, double count, double weight = 1);

    std::vector<Matrix> own; ///< Σ w·xᵀx over all pairs that a set is in.
    std::vector<double> pairs; ///< Σ w over those.
    std::map<std::pair<size_t, size_t>, Matrix> cross; ///< Σ w·xᵀy, for each order of two sets that have pairs.
};

/// reweighted() for many sets: whiten each, turn each in turn toward its partners (generalised Procrustes analysis),
/// and scale each direction by how well that set agrees with them on it. The pairs must connect all sets.
std::vector<Matrix> generalisedProcrustes(const JointMoments &moments, Index width, const Reweighting &settings);

struct SharedDirections
{
    std::vector<Matrix> maps;
    Vector correlations; ///< Of each direction, on the pairs, falling.
};

/// Generalised canonical correlation analysis: the `width` directions along which the pairs correlate most, summed over
/// all sets. The ridge is that of CcaSettings.
SharedDirections generalisedCca(const JointMoments &moments, Index width, double ridge);

/// Into a space that is fixed: the map that brings the source's rows nearest to their partners, among those that give
/// them the partners' covariance. A regression would crowd them toward the centre.
Matrix covarianceMatching(const Moments &moments);

} // namespace alignscope
