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
    std::vector<double> squares;
    for (Index i = 0; i < rowsA; ++i) {
        const Eigen::RowVectorXd from = a.row(i * a.rows() / rowsA).cast<double>();
        for (Index j = 0; j < rowsB; ++j) {
            if (const double square = (from - b.row(j * b.rows() / rowsB).cast<double>()).squaredNorm(); square > 0)
                squares.push_back(square);
        }
    }
    if (squares.empty())
        return 1;
    const auto middle = squares.begin() + std::ssize(squares) / 2;
    std::nth_element(squares.begin(), middle, squares.end());
    return std::sqrt(*middle);
}

} // namespace alignscope
