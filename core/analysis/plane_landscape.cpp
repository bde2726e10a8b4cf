#include "core/analysis/plane_landscape.h"

#include "core/compute/decompose.h"
#include "core/compute/mmd.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/error.h"
#include "core/data/synthetic.h"
#include "core/data/text.h"
#include "core/retrieve/spaces.h"

namespace alignscope {

Landscape planeLandscape(const Problem &problem, const Mapping &mapping, Index first, Index second, Index rows)
{
    constexpr Index angles = 72;
    const bool byDirection = !mapping.target.empty();
    const auto place = [&](const MatrixView &vectors, const Chain &chain) {
        return byDirection ? directions(vectors, chain) : transformed(vectors, chain);
    };
    const Matrix source = place(leading(problem.source->vectors(), rows), mapping.source);
    const Matrix target = place(leading(problem.target->vectors(), rows), mapping.target);
    if (first == second || std::max(first, second) >= target.cols())
        throw Error(concat("choose two different components from 1 to ", target.cols()));
    const Matrix pairedSource = place(gather(problem.source->vectors(), sourceRows(problem.pairs)), mapping.source);
    const Matrix pairedTarget = place(gather(problem.target->vectors(), targetRows(problem.pairs)), mapping.target);

    const Matrix axes = principalAxes(centred(target), std::max(first, second) + 1).vectors;
    Matrix plane(axes.rows(), 2);
    plane << axes.col(first), axes.col(second);
    const auto turned = [&](const Matrix &points, double degrees) -> Matrix {
        return points + productABt(product(product(points, plane), planeTurn(degrees) - Matrix::Identity(2, 2)), plane);
    };

    Landscape landscape;
    landscape.hasPairs = !problem.pairs.empty();
    landscape.turned = {Curve::Zero(angles), Curve::Zero(angles)};
    Branch &branch = landscape.turned;
    const GaussianKernel kernel = GaussianKernel::multiScale(neighbourhoodScale(target));
    const WorkScope &outer = WorkScope::current();
    const WorkScope quiet(outer.stopToken());
    for (Index i = 0; i < angles; ++i) {
        const double degrees = angleAt(branch.mmd, i);
        branch.mmd[i] = mmd(turned(source, degrees), target, kernel, Estimator::Unbiased).value;
        if (landscape.hasPairs)
            branch.paired[i] = (turned(pairedSource, degrees) - pairedTarget).rowwise().squaredNorm().mean();
        outer.report(static_cast<double>(i + 1) / angles);
    }
    // No estimate of sampling noise is made here. A dip must be about 2% of the curve's range to count.
    landscape.noise = 0.003 * (branch.mmd.maxCoeff() - branch.mmd.minCoeff());
    return landscape;
}

} // namespace alignscope
