#include "core/analysis/shared_axes.h"

#include "core/compute/decompose.h"
#include "core/compute/rows.h"

#include <algorithm>

namespace alignscope {

bool CloudFrame::hasRowsOf(const CloudFrame &other) const
{
    return sides.source.rows() == other.sides.source.rows() && sides.target.rows() == other.sides.target.rows()
        && links.rows() == other.links.rows();
}

CloudFrame CloudFrame::toward(const CloudFrame &end, float share) const
{
    const auto between = [share](const Matrix &from, const Matrix &to) { return Matrix(from + share * (to - from)); };
    return {{between(sides.source, end.sides.source), between(sides.target, end.sides.target)},
            between(links, end.links),
            end.pairs};
}

SharedAxes::SharedAxes(Problem problem, const Mapping &start, const Components &components)
    : m_problem(std::move(problem)), m_byDirection(!start.target.empty()),
      m_sample(gather(m_problem.target->vectors(), evenlySpaced(m_problem.target->rows(), 3000))),
      m_targetChain(start.target)
{
    const Matrix target = transformed(m_sample, placing(start.target));
    const Matrix all = principalAxes(centred(target), std::ranges::max(components) + 1).vectors;
    Matrix axes = Matrix::Zero(all.rows(), 3);
    for (Index i = 0; i < axes.cols(); ++i) {
        if (components[i] < all.cols())
            axes.col(i) = all.col(components[i]);
    }
    m_ontoAxes = {Transform::shift(-meanRow(target)), Transform::linear(axes)};
    m_home = transformed(target, m_ontoAxes);
}

Chain SharedAxes::placing(const Chain &chain) const
{
    return m_byDirection ? followedBy(chain, {Transform::unit()}) : chain;
}

CloudFrame SharedAxes::project(const Mapping &mapping, const RowPairs &pairs, Index mostRows)
{
    if (mapping.target != m_targetChain) {
        const Matrix target = transformed(m_sample, placing(mapping.target));
        m_ontoAxes = {Transform::shift(-meanRow(target)),
                      Transform::linear(leastSquares(centred(target), m_home, 0.01))};
        m_targetChain = mapping.target;
        m_targetPoints.resize(0, 3);
    }
    const MatrixMap source = m_problem.source->vectors();
    const MatrixMap target = m_problem.target->vectors();
    const Chain ofSource = followedBy(placing(mapping.source), m_ontoAxes);
    const Chain ofTarget = followedBy(placing(mapping.target), m_ontoAxes);
    if (m_targetPoints.rows() < std::min(mostRows, target.rows()))
        m_targetPoints = transformed(leading(target, mostRows), ofTarget);

    CloudFrame frame{{transformed(leading(source, mostRows), ofSource), leading(m_targetPoints, mostRows)},
                     Matrix(2 * pairs.size(), 3),
                     pairs};
    if (pairs.empty())
        return frame;
    auto ends = frame.links.reshaped<Eigen::RowMajor>(pairs.size(), 6);
    ends.leftCols(3) = transformed(gather(source, sourceRows(pairs)), ofSource);
    ends.rightCols(3) = transformed(gather(target, targetRows(pairs)), ofTarget);
    return frame;
}

} // namespace alignscope
