#include "core/align/stages/mmd_climb.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/judge/group_fit.h"

namespace alignscope {
namespace {

/// wᵢ·vⱼ·k(xᵢW, yⱼ) for an orthogonal W.
Matrix weightedKernel(const Clusters &x, const Matrix &turn, const Clusters &y, double variance)
{
    const auto sharpness = static_cast<float>(1 / variance);
    const auto ownPart = [&](const Clusters &side) -> Vector {
        return side.shares.array().log() - sharpness / 2 * side.centres.rowwise().squaredNorm().array();
    };
    Matrix exponents = productABt(product(x.centres, sharpness * turn), y.centres);
    exponents.colwise() += ownPart(x);
    exponents.rowwise() += ownPart(y).transpose();
    return exponents.array().max(-60).min(0).exp();
}

} // namespace

MmdClimb MmdClimb::narrowed(Index width) const
{
    return {{source.centres.leftCols(width), source.shares},
            {target.centres.leftCols(width), target.shares},
            pull.topLeftCorner(width, width)};
}

Matrix MmdClimb::from(Matrix turn, int steps, double firstVariance) const
{
    // A shape that is nearly round has a nearly flat landscape, which plain steps would crawl over.
    constexpr float momentum = 0.85F;
    Matrix before = turn;
    int stillSteps = 0;
    for (int step = 0; step < steps; ++step) {
        const double along = std::min(1.0, 2.0 * step / steps);
        const Matrix ahead = step < 2 ? turn : turn + momentum * (turn - before);
        const Matrix couples =
            weightedKernel(source, ahead, target, firstVariance * std::pow(groupVariance / firstVariance, along));
        before = std::move(turn);
        turn = nearestOrthogonal(productAtB(source.centres, product(couples, target.centres)) / couples.sum() + pull);
        // Two still steps, since a swing is still at its end.
        stillSteps = product(source.centres, turn - before).rowwise().squaredNorm().dot(source.shares) < 2e-7F
            ? stillSteps + 1
            : 0;
        if (stillSteps == 2 && (along == 1 || firstVariance == groupVariance))
            break;
    }
    return turn;
}

double MmdClimb::mmdAt(const Matrix &turn) const
{
    const Matrix identity = Matrix::Identity(turn.rows(), turn.rows());
    return weightedKernel(source, identity, source, groupVariance).sum()
        + weightedKernel(target, identity, target, groupVariance).sum()
        - 2 * weightedKernel(source, turn, target, groupVariance).sum();
}

} // namespace alignscope
