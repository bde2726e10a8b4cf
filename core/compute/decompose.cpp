#include "core/compute/decompose.h"

#include "core/compute/product.h"
#include "core/compute/scheduler.h"
#include "core/data/error.h"

#include <Eigen/Eigenvalues>
#include <Eigen/SVD>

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

Matrix nearestOrthogonal(const MatrixView &matrix)
{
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
