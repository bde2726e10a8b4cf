#pragma once

#include "core/data/matrix.h"

/// Householder reflections, applied in blocks by matrix products. A reflection is a row v with H = I − vᵀ·v, so its
/// squared length is 2, or 0 for the identity.
namespace alignscope {

enum class ReflectionOrder { FirstToLast, LastToFirst };

/// rows ← rows · H₁ · H₂ ⋯, or with the reflections in the other order. Efficient for a few dozen reflections.
void reflectRows(MatrixSpan rows, const MatrixView &reflections, ReflectionOrder order);

/// The LQ decomposition of k rows of d ≥ k entries: rows = [L 0] · Q, with L lower triangular and Q orthogonal, d × d.
/// The first k rows of Q are an orthonormal basis that spans the rows, also if those are not independent.
class RowBasis
{
public:
    explicit RowBasis(Matrix rows);

    /// L: the rows' coordinates in the basis, k × k.
    const Matrix &coordinates() const { return m_lower; }
    /// coefficients · Q, for any number of rows. Columns that `coefficients` lacks count as 0.
    Matrix combine(const MatrixView &coefficients) const;
    /// The first `count` rows of Q.
    Matrix basis(Index count) const { return combine(Matrix::Identity(count, count)); }

private:
    Matrix m_reflections; ///< Reflection i is 0 before entry i.
    Matrix m_lower;
};

} // namespace alignscope
