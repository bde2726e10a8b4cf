#pragma once

#include "core/analysis/layout/layout.h"
#include "core/model/mapping.h"
#include "core/model/problem.h"

namespace alignscope {

/// The picture of a map that is still changing: the target keeps its own layout, and each source row goes to where its
/// nearest target rows lie. It is quick enough for the snapshots of a run.
class Flight
{
public:
    /// `targetAlone` is from layOutTarget().
    Flight(Problem problem, const Matrix &targetAlone);

    /// The points of the source's first rows: some thousands, and equally many under every map. Not thread-safe: it
    /// keeps the mapped target while its chain stays the same. Throws Error if the map is not finite.
    Matrix sourcePoints(const Mapping &mapping);

private:
    Problem m_problem;
    Index m_rows;
    Indices m_anchorRows;
    Matrix m_places;
    std::optional<Chain> m_targetChain;
    Matrix m_anchors;
};

} // namespace alignscope
