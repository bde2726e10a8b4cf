#pragma once

#include "core/data/matrix.h"

namespace alignscope {

/// One step applied to each row by itself.
struct Transform
{
    enum class Kind {
        Unit, ///< x / ‖x‖; a zero row stays zero.
        Scale, ///< x times values, which is one number.
        Shift, ///< x + values, which is one row.
        Linear, ///< x · values.
        Relu, ///< max(x, 0).
        Power, ///< Each entry to the power of values, which is one whole number.
        Gaussian, ///< exp(−‖x − c‖²) for each row c of values.
        Forest, ///< The share of the trees in values that end at each leaf number. See forest.h.
        /// x + Σ mᵢ·vᵢ, where m is the softmax of x·aᵢ + bᵢ. The rows of values are all (aᵢ, bᵢ), and then all (vᵢ, 0).
        Field,
    };

    Kind kind = Kind::Unit;
    Matrix values;

    static Transform unit() { return {Kind::Unit, {}}; }
    static Transform scale(double factor) { return {Kind::Scale, Matrix::Constant(1, 1, static_cast<float>(factor))}; }
    static Transform shift(const RowVector &offset) { return {Kind::Shift, offset}; }
    static Transform linear(Matrix matrix) { return {Kind::Linear, std::move(matrix)}; }

    bool operator==(const Transform &other) const;
};

/// Transforms applied in order. The empty chain changes nothing.
using Chain = std::vector<Transform>;

/// Threaded, and in blocks, so it needs little memory beyond the result. The widths must fit.
Matrix transformed(const MatrixView &rows, const Chain &chain);

/// How far each row belongs to each cell of a Transform::Kind::Field, whose (aᵢ, bᵢ) are the rows of `cells`.
Matrix memberships(const MatrixView &rows, const MatrixView &cells);

/// `first`, then `second`. Neighbouring linear steps become one.
Chain followedBy(Chain first, const Chain &second);

/// The width of the result, or 0 if the steps do not fit `inputWidth` and each other.
Index outputWidth(const Chain &chain, Index inputWidth);

} // namespace alignscope
