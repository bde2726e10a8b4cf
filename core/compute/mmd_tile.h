#pragma once

#include "core/data/matrix.h"

#include <span>

/// The vector loops inside one tile of the MMD, dispatched at run time to the CPU's best instruction set.
namespace alignscope {

/// The side of a tile. With its operands it fits a 512 KB cache, and it is a multiple of every vector length.
constexpr Index mmdTileRows = 128;

/// The tile's rows of one set.
struct TileSide
{
    MatrixView rows;
    const float *squaredNorms; ///< Readable for mmdTileRows entries.
};

struct MmdTile
{
    TileSide a;
    TileSide b;
    bool diagonal; ///< `a` and `b` are the same rows, and a row is not paired with itself.
    float *values; ///< mmdTileRows × mmdTileRows, aligned. On entry a·bᵀ.
};

/// Returns Σᵢⱼ k(aᵢ, bⱼ) for k = Σ exp(−γ·d²), with `gammas` rising.
///
/// If `rowSums` is given, the values become weight · dk/d(d²), and `rowSums` and `columnSums` (mmdTileRows entries
/// each, aligned) their sums. If not, the values are left undefined.
double evaluateMmdTile(const MmdTile &tile, std::span<const double> gammas, double weight, float *rowSums,
                       float *columnSums);

} // namespace alignscope
