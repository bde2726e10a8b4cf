#pragma once

#include "core/model/chain.h"

/// Affine maps that take each row of `x` near the same row of `y`.
namespace alignscope {

/// Ridge regression with an intercept. The ridge is chosen by generalised cross-validation.
Chain ridgeRegression(const MatrixView &x, const MatrixView &y);

/// For the same features on both sides: x, plus a ridge regression of y − x. So a large ridge leaves a shift, and not a
/// constant. The ridge is a multiple of the mean squared length of the centred rows.
Chain residualRidge(const MatrixView &x, const MatrixView &y, double ridge);

/// A rotation, one scale and a translation (Umeyama 1991).
Chain similarityTransform(const MatrixView &x, const MatrixView &y);

} // namespace alignscope
