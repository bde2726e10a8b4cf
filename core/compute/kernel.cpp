#include "core/compute/kernel.h"

#include <algorithm>
#include <cmath>

namespace alignscope {

GaussianKernel GaussianKernel::multiScale(double scale, double decades, int count)
{
    GaussianKernel kernel;
    for (int i = 0; i < count; ++i)
        kernel.sigmas.push_back(count == 1 ? scale : scale * std::pow(10.0, decades * i / (count - 1) - decades / 2));
    return kernel;
}

double GaussianKernel::operator()(double squaredDistance) const
{
    double sum = 0;
    for (const double sigma : sigmas)
        sum += std::exp(-squaredDistance / (2 * sigma * sigma));
    return sum;
}

double GaussianKernel::slope(double squaredDistance) const
{
    double sum = 0;
    for (const double sigma : sigmas)
        sum -= std::exp(-squaredDistance / (2 * sigma * sigma)) / (2 * sigma * sigma);
    return sum;
}

double medianDistance(const MatrixView &a, const MatrixView &b)
{
    constexpr Index mostRows = 128;
    const Index rowsA = std::min(a.rows(), mostRows);
    const Index rowsB = std::min(b.rows(), mostRows);
    // With b's rows as columns, the distances to all of them are summed side by side.
    Eigen::Array<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> others(b.cols(), rowsB);
    for (Index j = 0; j < rowsB; ++j)
        others.col(j) = b.row(j * b.rows() / rowsB).transpose().cast<double>();
    std::vector<double> squares;
    Eigen::Array<double, 1, Eigen::Dynamic> sums(rowsB);
    for (Index i = 0; i < rowsA; ++i) {
        sums.setZero();
        for (Index column = 0; column < a.cols(); ++column)
            sums += (others.row(column) - static_cast<double>(a(i * a.rows() / rowsA, column))).square();
        std::copy_if(sums.begin(), sums.end(), std::back_inserter(squares), [](double square) { return square > 0; });
    }
    if (squares.empty())
        return 1;
    const auto middle = squares.begin() + std::ssize(squares) / 2;
    std::nth_element(squares.begin(), middle, squares.end());
    return std::sqrt(*middle);
}

} // namespace alignscope
