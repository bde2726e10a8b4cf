#pragma once

#include "core/compute/rows.h"
#include "core/compute/top_k.h"
#include "core/data/synthetic.h"

namespace alignscope::test {

/// Clusters of unequal spreads, from which samples with any shares of them are drawn.
struct Mixture
{
    Mixture(Index kinds, Index width, float apart, Random &random)
        : centres(apart * random.normalMatrix(kinds, width)),
          spreads((0.8F + 0.2F * random.normalMatrix(kinds, width).array()).max(0.3F))
    {
    }

    Matrix draw(const Indices &kinds, Random &random) const
    {
        return gather(centres, kinds)
            + gather(spreads, kinds).cwiseProduct(random.normalMatrix(std::ssize(kinds), centres.cols()));
    }

    Matrix centres;
    Matrix spreads;
};

/// Each is one of `choices`, at random.
inline Indices drawKinds(Index rows, const Indices &choices, Random &random)
{
    Indices kinds(rows);
    for (Index &kind : kinds)
        kind = choices[random.below(std::ssize(choices))];
    return kinds;
}

/// The share of `rows` whose nearest of `others` is of their kind.
inline double shareOfOwnKind(const Matrix &rows, const Indices &kinds, const Matrix &others,
                             const Indices &kindsOfOthers)
{
    const RowVector centre = meanRow(others);
    const Neighbours nearest = nearestByDistance(rows.rowwise() - centre, others.rowwise() - centre, 1);
    double right = 0;
    for (Index row = 0; row < rows.rows(); ++row)
        right += kindsOfOthers[nearest.rows(row, 0)] == kinds[row] ? 1 : 0;
    return right / static_cast<double>(rows.rows());
}

} // namespace alignscope::test
