#pragma once

#include "core/align/problem.h"
#include "core/model/mapping.h"

namespace alignscope {

/// What the points of a frame stand for.
struct PlanePoints
{
    Indices sourceRows;
    Indices targetRows;
    RowPairs links; ///< Known pairs, as points of a frame.
};

/// Both sides in two dimensions.
struct PlaneFrame
{
    Matrix source;
    Matrix target;
};

/// The plane of the target's first two principal components, in which both clouds are drawn.
///
/// Stages may move the shared space, and a new PCA could then flip or swap its axes. So the plane is found once, and
/// afterwards carried along: it is the one in which the target comes closest to where it first stood.
class SharedPlane
{
public:
    /// Shows at most `mostRows` of each side, evenly spaced, and the rows of the first `mostPairs` pairs.
    SharedPlane(const Problem &problem, const Mapping &start, Index mostRows = 10000, Index mostPairs = 300);

    const std::shared_ptr<const PlanePoints> &points() const { return m_points; }

    /// Not thread-safe: it keeps the target's picture for as long as the target's chain stays the same.
    PlaneFrame project(const Mapping &mapping);

private:
    /// Where cosines are what counts, lengths are not shown.
    Matrix place(const Matrix &rows, const Chain &chain) const;

    std::shared_ptr<const PlanePoints> m_points;
    Matrix m_source;
    Matrix m_target;
    bool m_byDirection;
    Matrix m_home; ///< The target in the first frame.

    Chain m_targetChain;
    Chain m_ontoPlane;
    Matrix m_targetPoints;
};

} // namespace alignscope
