#include "core/analysis/layout/flight.h"

#include "core/analysis/layout/placing.h"
#include "core/compute/rows.h"
#include "core/retrieve/spaces.h"

namespace alignscope {
namespace {

/// As many of each side as make the search cost about 6 · 10⁹ operations.
Index rowsInFlight(const Problem &problem)
{
    const auto width = static_cast<double>(std::max(problem.source->dimensions(), problem.target->dimensions()));
    return std::clamp<Index>(std::lround(std::sqrt(3e9 / width)), 1000, 8000);
}

} // namespace

Flight::Flight(Problem problem, const Matrix &targetAlone)
    : m_problem(std::move(problem)), m_rows(rowsInFlight(m_problem)),
      m_anchorRows(representativeRows(targetAlone.rows(), m_rows)), m_places(gather(targetAlone, m_anchorRows))
{
}

Matrix Flight::sourcePoints(const Mapping &mapping)
{
    if (m_targetChain != mapping.target) {
        m_anchors = directions(gather(m_problem.target->vectors(), m_anchorRows), mapping.target);
        m_targetChain = mapping.target;
    }
    const Matrix sources = directions(leading(m_problem.source->vectors(), m_rows), mapping.source);
    requireFinite({sources, m_anchors});
    return placeAmong(sources, m_anchors, m_places);
}

} // namespace alignscope
