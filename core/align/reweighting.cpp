#include "core/align/reweighting.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"

namespace alignscope {

void reweight(State &state, const RowPairs &pairs)
{
    // Keeps directions that the pairs hardly span from being blown up.
    constexpr double ridge = 1e-3;

    const Matrix x = gather(*state.source.working, sourceRows(pairs));
    const Matrix y = gather(*state.target.working, targetRows(pairs));
    const Spectrum ofX = principalAxes(x);
    const Spectrum ofY = principalAxes(y);
    const Matrix whitenX = matrixPower(ofX, -0.5, ridge);
    const Matrix whitenY = matrixPower(ofY, -0.5, ridge);
    const Matrix cross = productAtB(x, y) / static_cast<float>(x.rows());
    const Svd agreement = svd(product(product(whitenX, cross), whitenY));
    const Vector weights = agreement.values.cwiseSqrt();

    const auto sideMap = [&](const Spectrum &spectrum, const Matrix &whiten, const Matrix &turn) {
        const Matrix colour = productAtB(turn, product(matrixPower(spectrum, 0.5, ridge), turn));
        const Matrix weighted = product(whiten, turn) * weights.asDiagonal();
        // The last turn changes no cosine. It brings the shared space close to the target's own.
        return Chain{Transform::linear(productABt(product(weighted, colour), agreement.v))};
    };
    state.setMap(sideMap(ofX, whitenX, agreement.u), sideMap(ofY, whitenY, agreement.v));
}

} // namespace alignscope
