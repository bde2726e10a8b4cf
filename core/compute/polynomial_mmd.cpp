#include "core/compute/polynomial_mmd.h"

#include "core/compute/product.h"
#include "core/compute/product_tile.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"

#include <algorithm>

namespace alignscope {
namespace {

constexpr Index polynomialTileRows = 128;

/// The mean kernel value. Adds `weight` times its derivative by `a` to `gradient`, unless that is empty.
double meanPolynomial(const MatrixView &a, const MatrixView &b, const PolynomialKernel &kernel, bool skipDiagonal,
                      double weight, Matrix &gradient)
{
    const auto pairs = static_cast<double>(a.rows()) * static_cast<double>(b.rows() - (skipDiagonal ? 1 : 0));
    const auto factor = static_cast<float>(weight * kernel.degree / (pairs * kernel.scale * kernel.scale));
    Eigen::VectorXd sums = Eigen::VectorXd::Zero(blockCount(a.rows(), polynomialTileRows));
    parallelRows(a.rows(), polynomialTileRows, [&](Index first, Index count) {
        for (Index column = 0; column < b.rows(); column += polynomialTileRows) {
            const auto others = b.middleRows(column, std::min(polynomialTileRows, b.rows() - column));
            const Matrix bases = kernel.bases(a.middleRows(first, count), others);
            Matrix slopes = wholePower(bases, kernel.degree - 1);
            if (skipDiagonal && column == first)
                slopes.diagonal().setZero();
            sums[first / polynomialTileRows] += slopes.cwiseProduct(bases).cast<double>().sum();
            if (gradient.size() > 0)
                tileProduct(Form::AB, factor * slopes, others, gradient.middleRows(first, count), Write::Add);
        }
    });
    return sums.sum() / pairs;
}

} // namespace

Matrix PolynomialKernel::bases(const MatrixView &a, const MatrixView &b) const
{
    Matrix out(a.rows(), b.rows());
    tileProduct(Form::ABt, a, b, out);
    return out.array() / static_cast<float>(scale * scale) + 1;
}

MmdResult mmd(const MatrixView &x, const MatrixView &y, const PolynomialKernel &kernel, Estimator estimator,
              MmdGradient gradient)
{
    checkMmdInput(x, y, estimator);
    const bool unbiased = estimator == Estimator::Unbiased;
    MmdResult result;
    result.gradient.setZero(gradient == MmdGradient::None ? 0 : x.rows(), x.cols());
    result.gradientOfY.setZero(gradient == MmdGradient::BothSets ? y.rows() : 0, y.cols());
    result.value += meanPolynomial(x, x, kernel, unbiased, 2, result.gradient);
    result.value += meanPolynomial(y, y, kernel, unbiased, 2, result.gradientOfY);
    result.value -= 2 * meanPolynomial(x, y, kernel, false, -2, result.gradient);
    if (gradient == MmdGradient::BothSets)
        meanPolynomial(y, x, kernel, false, -2, result.gradientOfY);
    return result;
}

} // namespace alignscope
