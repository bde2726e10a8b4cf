#include "core/estimate/moments.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/scheduler.h"

namespace alignscope {

Moments Moments::of(const MatrixView &x, const MatrixView &y)
{
    return {productAtB(x, y), gramOfColumns(x), gramOfColumns(y)};
}

void Moments::add(const Moments &other, double weight)
{
    for (Matrix Moments::*sum : {&Moments::cross, &Moments::source, &Moments::target}) {
        if ((other.*sum).size() > 0)
            this->*sum += static_cast<float>(weight) * other.*sum;
    }
}

BySide<Chain> reweighted(const Moments &moments, const Reweighting &settings)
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
    return {sideMap(spectra.source, whitenX, agreement.u), sideMap(spectra.target, whitenY, agreement.v)};
}

} // namespace alignscope
