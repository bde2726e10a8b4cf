#pragma once

#include "core/toy/toy.h"

namespace alignscope {

/// A set's mean kernel value at the nodes of a square grid over [−extent, extent]². Rows run along y.
struct KernelField
{
    Matrix values;
    double extent = 0;

    KernelField(const MatrixView &points, const GaussianKernel &kernel, double halfSide, Index nodes);

    /// Interpolated between the nodes, as a texture would be.
    double at(const Eigen::RowVector2f &point) const;
};

/// The radius of the disc on which the witness function is computed.
inline double witnessExtent(const Toy &toy)
{
    return 1.06 * toy.radius();
}

/// MMD's witness function is the mapped source's field less the target's: positive where the source has too much mass.
/// A turn of the source only turns its field, so two fields serve for every angle.
struct Witness
{
    KernelField source;
    KernelField target;
    double strongest = 0; ///< About the largest magnitude at any angle, for a colour scale that holds still.

    Witness(const Toy &toy, Index nodes);
};

/// The witness function at one point, by its definition.
double witnessAt(const Eigen::RowVector2f &point, const MatrixView &mapped, const MatrixView &target,
                 const GaussianKernel &kernel);

} // namespace alignscope
