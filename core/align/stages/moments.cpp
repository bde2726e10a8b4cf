#include "core/align/stages/moments.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"

#include <algorithm>

namespace alignscope {
namespace {

/// From 1 for a pair that is as close as most are, to 0 for one that is no closer than two strangers.
Vector trustIn(const Vector &cosines)
{
    Vector sorted = cosines;
    std::sort(sorted.begin(), sorted.end());
    const float usual = sorted[sorted.size() / 2];
    // A map that bears out hardly any of them is no judge.
    if (usual < 0.1F)
        return Vector::Ones(cosines.size());
    return (cosines / usual).cwiseMax(0).cwiseMin(1).cwiseAbs2();
}

} // namespace

void Moments::remember(const Moments &earlier, double share)
{
    for (Matrix Moments::*sum : {&Moments::cross, &Moments::source, &Moments::target}) {
        if ((earlier.*sum).size() > 0)
            this->*sum += static_cast<float>(share) * earlier.*sum;
    }
}

Moments momentsOf(const State &state, const RowPairs &matches, Fit fit)
{
    RowPairs all = matches;
    all.insert(all.end(), state.pairs.begin(), state.pairs.end());
    Matrix x = gather(*state.source.working, sourceRows(all));
    Matrix y = gather(*state.target.working, targetRows(all));
    if (const Index known = std::ssize(state.pairs); known > 0) {
        // Together they may weigh a quarter of the matches. None may own a direction, or it would bear itself out.
        const auto quarter = static_cast<float>(matches.size()) / 4;
        const float weight = std::max(1.0F, quarter / static_cast<float>(std::max({known, x.cols(), y.cols()})));
        const Vector roots = (weight * trustIn(state.cosines(state.pairs))).cwiseSqrt();
        x.bottomRows(known).array().colwise() *= roots.array();
        y.bottomRows(known).array().colwise() *= roots.array();
    }
    if (fit == Fit::Orthogonal)
        return {productAtB(x, y), {}, {}};
    return {productAtB(x, y), gramOfColumns(x), gramOfColumns(y)};
}

void reweight(State &state, const Moments &moments, const Reweighting &settings)
{
    // Keeps directions that the pairs hardly span from being blown up.
    constexpr double ridge = 1e-3;
    BySide<Spectrum> spectra;
    forBothSides(
        [&](Side side) { spectra[side] = symmetricSpectrum(side == Side::Source ? moments.source : moments.target); });
    const Matrix whitenX = matrixPower(spectra.source, -0.5, ridge);
    const Matrix whitenY = matrixPower(spectra.target, -0.5, ridge);
    const Svd agreement = svd(product(product(whitenX, moments.cross), whitenY));
    const Vector weights = agreement.values.array().pow(static_cast<float>(settings.stress));

    const auto sideMap = [&](const Spectrum &spectrum, const Matrix &whiten, const Matrix &turn) {
        // The first factor makes the size of the result independent of the number of pairs.
        const auto size = static_cast<float>(std::pow(spectrum.values.mean(), settings.whitening / 2));
        const Matrix colour = size * matrixPower(spectrum, (1 - settings.whitening) / 2, ridge);
        const Matrix weighted = product(whiten, turn) * weights.asDiagonal();
        // The last turn changes no cosine. It brings the shared space close to the target's own.
        return Chain{
            Transform::linear(productABt(product(weighted, productAtB(turn, product(colour, turn))), agreement.v))};
    };
    state.setMap(sideMap(spectra.source, whitenX, agreement.u), sideMap(spectra.target, whitenY, agreement.v));
}

} // namespace alignscope
