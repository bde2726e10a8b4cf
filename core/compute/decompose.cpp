#include "core/compute/decompose.h"

#include "core/compute/product.h"
#include "core/compute/scheduler.h"
#include "core/data/error.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <Eigen/LU>
#include <Eigen/SVD>
#include <optional>

namespace alignscope {
namespace {

/// Products are formed in float, so an eigenvalue below this share of the largest is rounding error.
constexpr double rankTolerance = 5e-7;

Eigen::MatrixXd checked(const MatrixView &matrix)
{
    WorkScope::current().checkpoint();
    if (!matrix.allFinite())
        throw Error("the numbers overflowed: the vectors are too large to use without normalising them");
    return matrix.cast<double>();
}

/// Newton-Schulz iteration, X ← X·(a·I − b·XᵀX), for a matrix that is not wide. It needs only products, which are many
/// times quicker than an SVD, but it gives up on a matrix that is nearly singular.
std::optional<Matrix> orthogonalisedByProducts(const MatrixView &matrix)
{
    constexpr int mostSteps = 24;
    constexpr int boldSteps = 5;
    Matrix x = matrix / matrix.cwiseAbs().maxCoeff();
    const Matrix identity = Matrix::Identity(x.cols(), x.cols());
    for (int step = 0; step < mostSteps && x.allFinite(); ++step) {
        Matrix gram = productAtB(x, x);
        if (step == 0) {
            // A bound on the largest singular value's square.
            const float largest = std::min(gram.norm(), gram.cwiseAbs().rowwise().sum().maxCoeff());
            x /= std::sqrt(largest);
            gram /= largest;
        }
        const float error = (gram - identity).norm();
        // Stretching first lets small singular values grow by 2.4 a step instead of 1.5. None passes 1 either way.
        const float stretch = step < boldSteps && error > 0.5F ? 1.6F : 1;
        x = product(x, 1.5F * stretch * identity - 0.5F * stretch * stretch * stretch * gram);
        if (error < 1e-3F)
            return x;
    }
    return std::nullopt;
}

} // namespace

Spectrum symmetricSpectrum(const MatrixView &symmetric)
{
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(checked(symmetric));
    Spectrum spectrum{solver.eigenvalues().reverse().cast<float>(),
                      solver.eigenvectors().rowwise().reverse().cast<float>()};
    for (Index column = 0; column < spectrum.vectors.cols(); ++column) {
        Index largest = 0;
        spectrum.vectors.col(column).cwiseAbs().maxCoeff(&largest);
        if (spectrum.vectors(largest, column) < 0)
            spectrum.vectors.col(column) *= -1;
    }
    return spectrum;
}

Spectrum principalAxes(const MatrixView &rows)
{
    return symmetricSpectrum(productAtB(rows, rows) / static_cast<float>(std::max<Index>(rows.rows(), 1)));
}

Matrix matrixPower(const Spectrum &spectrum, double power, double ridge)
{
    const double floor = rankTolerance * spectrum.values[0];
    const double added = ridge * spectrum.values.mean();
    Matrix scaled = spectrum.vectors;
    for (Index column = 0; column < scaled.cols(); ++column) {
        const double value = spectrum.values[column];
        scaled.col(column) *= value > floor ? static_cast<float>(std::pow(value + added, power)) : 0.0F;
    }
    return productABt(scaled, spectrum.vectors);
}

Svd svd(const MatrixView &matrix)
{
    const Eigen::BDCSVD<Eigen::MatrixXd> solver(checked(matrix), Eigen::ComputeThinU | Eigen::ComputeThinV);
    return {solver.matrixU().cast<float>(), solver.singularValues().cast<float>(), solver.matrixV().cast<float>()};
}

Matrix solvePositive(const MatrixView &a, const MatrixView &b)
{
    Eigen::MatrixXd factor = checked(a);
    const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> solver(factor);
    if (solver.info() != Eigen::Success)
        throw Error("the kernel matrix is singular: raise the ridge");
    return solver.solve(checked(b)).cast<float>();
}

Matrix inverse(const MatrixView &matrix)
{
    return Eigen::MatrixXf(matrix).inverse();
}

Matrix nearestOrthogonal(const MatrixView &matrix)
{
    if (matrix.rows() < matrix.cols())
        return nearestOrthogonal(matrix.transpose()).transpose();
    if (std::optional<Matrix> turn = orthogonalisedByProducts(matrix))
        return std::move(*turn);
    const Svd parts = svd(matrix);
    return productABt(parts.u, parts.v);
}

Matrix procrustes(const MatrixView &x, const MatrixView &y)
{
    return nearestOrthogonal(productAtB(x, y));
}

Matrix leastSquares(const MatrixView &x, const MatrixView &y, double ridge)
{
    if (x.rows() < x.cols()) {
        // The dual form needs only the rows' Gram matrix, whose mean eigenvalue is larger by width / rows.
        const double share = static_cast<double>(x.rows()) / static_cast<double>(x.cols());
        return productAtB(x, product(matrixPower(symmetricSpectrum(productABt(x, x)), -1, ridge * share), y));
    }
    return product(matrixPower(symmetricSpectrum(productAtB(x, x)), -1, ridge), productAtB(x, y));
}

} // namespace alignscope
