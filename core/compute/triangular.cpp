#include "core/compute/triangular.h"

#include "core/compute/product.h"
#include "core/compute/scheduler.h"
#include "core/data/error.h"

namespace alignscope {
namespace {

/// Larger matrices are split in two, so that nearly all of the work is in products.
constexpr Index unsplitRows = 32;

/// Entry by entry. Not finite unless `a` is positive definite.
template <typename Dense>
Dense smallCholesky(Dense a)
{
    for (Index i = 0; i < a.rows(); ++i) {
        for (Index j = 0; j <= i; ++j) {
            const auto rest = a(i, j) - a.row(i).head(j).dot(a.row(j).head(j));
            a(i, j) = j < i ? rest / a(j, j) : std::sqrt(rest);
        }
    }
    return a;
}

template <typename Dense>
Dense smallLowerInverse(const Dense &lower)
{
    Dense inverse = Dense::Identity(lower.rows(), lower.rows());
    for (Index i = 0; i < lower.rows(); ++i) {
        for (Index j = 0; j < i; ++j)
            inverse.row(i).head(j + 1) -= lower(i, j) * inverse.row(j).head(j + 1);
        inverse.row(i).head(i + 1) /= lower(i, i);
    }
    return inverse;
}

/// The inverse of [A 0; B C], from those of A and C.
Matrix joinInverses(const Matrix &ofFirst, const MatrixView &below, const Matrix &ofSecond)
{
    const Index size = ofFirst.rows() + ofSecond.rows();
    Matrix inverse(size, size);
    inverse.topLeftCorner(ofFirst.rows(), ofFirst.rows()) = ofFirst;
    inverse.topRightCorner(ofFirst.rows(), ofSecond.rows()).setZero();
    inverse.bottomLeftCorner(ofSecond.rows(), ofFirst.rows()) = -product(ofSecond, product(below, ofFirst));
    inverse.bottomRightCorner(ofSecond.rows(), ofSecond.rows()) = ofSecond;
    return inverse;
}

/// out += factor · a · bᵀ. oneDNN has no float64, so this is Eigen's product.
void addProductABt(Eigen::Ref<MatrixD> out, double factor, const Eigen::Ref<const MatrixD> &a,
                   const Eigen::Ref<const MatrixD> &b)
{
    out.noalias() += factor * a * b.transpose();
}

/// rows ← rows · factorᵀ.
void multiplyByTransposed(Eigen::Ref<MatrixD> rows, const MatrixD &factor)
{
    MatrixD result = MatrixD::Zero(rows.rows(), rows.cols());
    addProductABt(result, 1, rows, factor);
    rows = result;
}

} // namespace

Matrix invertLower(const MatrixView &lower)
{
    if (lower.rows() <= unsplitRows)
        return smallLowerInverse<Matrix>(lower);
    const Index first = lower.rows() / 2;
    const Index second = lower.rows() - first;
    return joinInverses(invertLower(lower.topLeftCorner(first, first)), lower.bottomLeftCorner(second, first),
                        invertLower(lower.bottomRightCorner(second, second)));
}

Matrix inverseCholeskyFactor(const MatrixView &a)
{
    if (a.rows() <= unsplitRows)
        return smallLowerInverse(smallCholesky<Matrix>(a));
    const Index first = a.rows() / 2;
    const Index second = a.rows() - first;
    const Matrix ofFirst = inverseCholeskyFactor(a.topLeftCorner(first, first));
    const Matrix below = productABt(a.bottomLeftCorner(second, first), ofFirst);
    Matrix schurComplement = gramOfRows(below);
    schurComplement = a.bottomRightCorner(second, second) - schurComplement;
    return joinInverses(ofFirst, below, inverseCholeskyFactor(schurComplement));
}

Matrix solvePositive(const MatrixView &a, const MatrixView &b)
{
    constexpr Index block = 128;
    const Index n = a.rows();
    // Factoring A = L·Lᵀ with Bᵀ stacked below it turns those rows into Bᵀ·L⁻ᵀ.
    MatrixD work(n + b.cols(), n);
    parallelRows(work.rows(), block, [&](Index first, Index count) {
        for (Index row = first; row < first + count; ++row)
            work.row(row) =
                row < n ? a.row(row).cast<double>().eval() : b.col(row - n).transpose().cast<double>().eval();
    });
    std::vector<MatrixD> inverseDiagonals;
    for (Index column = 0; column < n; column += block) {
        const Index width = std::min(block, n - column);
        parallelRows(work.rows() - column, block, [&](Index first, Index count) {
            addProductABt(work.block(column + first, column, count, width), -1,
                          work.block(column + first, 0, count, column), work.block(column, 0, width, column));
        });
        inverseDiagonals.push_back(smallLowerInverse(smallCholesky<MatrixD>(work.block(column, column, width, width))));
        if (!inverseDiagonals.back().allFinite())
            throw Error("the kernel matrix is singular: raise the ridge");
        multiplyByTransposed(work.block(column + width, column, work.rows() - column - width, width),
                             inverseDiagonals.back());
    }
    // Back substitution: Xᵀ = (Bᵀ·L⁻ᵀ)·L⁻¹.
    for (Index step = std::ssize(inverseDiagonals); step-- > 0;) {
        const Index column = step * block;
        const Index width = inverseDiagonals[step].rows();
        const MatrixD ofDiagonal = inverseDiagonals[step].transpose();
        const MatrixD beside = work.block(column, 0, width, column).transpose();
        parallelRows(b.cols(), block, [&](Index first, Index count) {
            multiplyByTransposed(work.block(n + first, column, count, width), ofDiagonal);
            addProductABt(work.block(n + first, 0, count, column), -1, work.block(n + first, column, count, width),
                          beside);
        });
    }
    return work.bottomRows(b.cols()).transpose().cast<float>();
}

} // namespace alignscope
