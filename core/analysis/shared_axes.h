#pragma once

#include "core/model/problem.h"

#include <array>
#include <limits>
#include <memory>

namespace alignscope {

/// Both sides in three dimensions. Point i of a side is its row i, but only the first rows may be there.
struct CloudFrame
{
    BySide<Matrix> sides; ///< Rows × 3.
    Matrix links; ///< The two ends of each pair, one after the other.
    RowPairs pairs = {}; ///< Those pairs.

    /// Whether it has as many points and links as the other, so that it can move toward it.
    bool hasRowsOf(const CloudFrame &other) const;
    /// With each point that share of its way.
    CloudFrame toward(const CloudFrame &end, float share) const;
};
using CloudFramePtr = std::shared_ptr<const CloudFrame>;

/// Three of the target's principal components, numbered from 0.
using Components = std::array<Index, 3>;

/// The principal components along which both clouds are drawn.
///
/// Stages may move the shared space, and a new PCA could then flip or swap its axes. So they are found once, and
/// afterwards carried along: they are the ones in which the target comes closest to where it first stood.
class SharedAxes
{
public:
    /// Along a component that the target lacks, every point is at 0.
    SharedAxes(Problem problem, const Mapping &start, const Components &components = {0, 1, 2});

    /// Not thread-safe: it keeps the axes for as long as the target's chain stays the same.
    CloudFrame project(const Mapping &mapping, const RowPairs &pairs = {},
                       Index mostRows = std::numeric_limits<Index>::max());

private:
    /// Where cosines are what counts, lengths are not shown.
    Chain placing(const Chain &chain) const;

    Problem m_problem;
    bool m_byDirection;
    Matrix m_sample; ///< Of the target.
    Matrix m_home; ///< That sample in the first frame.
    Chain m_targetChain;
    Chain m_ontoAxes;
    Matrix m_targetPoints;
};

} // namespace alignscope
