#include "core/experiments/shared_plane.h"

#include "core/compute/decompose.h"
#include "core/compute/rows.h"
#include "core/retrieve/spaces.h"

#include <algorithm>

namespace alignscope {
namespace {

Indices shownRows(Index rows, Index most, Indices paired)
{
    const Indices spaced = evenlySpaced(rows, most);
    paired.insert(paired.end(), spaced.begin(), spaced.end());
    std::sort(paired.begin(), paired.end());
    paired.erase(std::unique(paired.begin(), paired.end()), paired.end());
    return paired;
}

Index placeOf(const Indices &rows, Index row)
{
    return std::lower_bound(rows.begin(), rows.end(), row) - rows.begin();
}

} // namespace

SharedPlane::SharedPlane(const Problem &problem, const Mapping &start, Index mostRows, Index mostPairs)
    : m_byDirection(!start.target.empty()), m_targetChain(start.target)
{
    PlanePoints shown;
    shown.links.assign(problem.pairs.begin(), problem.pairs.begin() + std::min(mostPairs, std::ssize(problem.pairs)));
    shown.sourceRows = shownRows(problem.source->rows(), mostRows, sourceRows(shown.links));
    shown.targetRows = shownRows(problem.target->rows(), mostRows, targetRows(shown.links));
    for (RowPair &link : shown.links)
        link = {placeOf(shown.sourceRows, link.source), placeOf(shown.targetRows, link.target)};
    m_source = gather(problem.source->vectors(), shown.sourceRows);
    m_target = gather(problem.target->vectors(), shown.targetRows);
    m_points = std::make_shared<const PlanePoints>(std::move(shown));

    const Matrix target = place(m_target, start.target);
    const Matrix axes = principalAxes(centred(target)).vectors;
    Matrix plane = Matrix::Zero(axes.rows(), 2);
    plane.leftCols(std::min<Index>(2, axes.cols())) = axes.leftCols(std::min<Index>(2, axes.cols()));
    m_ontoPlane = {Transform::shift(-meanRow(target)), Transform::linear(plane)};
    m_home = m_targetPoints = transformed(target, m_ontoPlane);
}

Matrix SharedPlane::place(const Matrix &rows, const Chain &chain) const
{
    return m_byDirection ? directions(rows, chain) : transformed(rows, chain);
}

PlaneFrame SharedPlane::project(const Mapping &mapping)
{
    if (mapping.target != m_targetChain) {
        const Matrix target = place(m_target, mapping.target);
        const Chain ontoPlane{Transform::shift(-meanRow(target)),
                              Transform::linear(leastSquares(centred(target), m_home, 0.01))};
        m_targetPoints = transformed(target, ontoPlane);
        m_ontoPlane = ontoPlane;
        m_targetChain = mapping.target;
    }
    return {transformed(place(m_source, mapping.source), m_ontoPlane), m_targetPoints};
}

} // namespace alignscope
