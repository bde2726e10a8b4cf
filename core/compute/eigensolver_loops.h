#pragma once

#include "core/data/matrix.h"

#include <span>

/// The vector loops of the eigensolver, dispatched at run time to the CPU's best instruction set.
namespace alignscope {

/// One sweep over rows of a symmetric matrix, of which the lower half is stored.
struct SymmetricSweep
{
    double *matrix;
    Index stride;
    const double *v; ///< First A ← A − vᵀ·w − wᵀ·v.
    const double *w;
    const double *u; ///< Then the product A·uᵀ.
};

/// Sweeps the rows [first, end), and adds their part of the product to `sums`, which has `end` entries.
void sweepSymmetric(const SymmetricSweep &sweep, Index first, Index end, double *sums);

/// A Givens rotation of the rows `row` and `row + 1`.
struct Rotation
{
    std::int32_t row;
    float cosine;
    float sine;
};

/// A multiple of four vectors of any length that we use.
constexpr Index stripColumns = 64;

/// Applies the rotations in order to contiguous rows of stripColumns entries.
void rotateStrip(float *strip, std::span<const Rotation> rotations);

} // namespace alignscope
