#include "core/compute/mmd.h"

namespace alignscope {
namespace {

/// The mean of k over pairs of rows. Adds `weight` times its derivative by the first argument to `gradient`.
double meanKernel(const MatrixD &a, const MatrixD &b, const GaussianKernel &kernel, bool skipDiagonal, double weight,
                  MatrixD *gradient)
{
    const auto pairs = static_cast<double>(a.rows() * (b.rows() - (skipDiagonal ? 1 : 0)));
    double sum = 0;
    for (Index i = 0; i < a.rows(); ++i) {
        for (Index j = 0; j < b.rows(); ++j) {
            if (skipDiagonal && i == j)
                continue;
            const double square = (a.row(i) - b.row(j)).squaredNorm();
            sum += kernel(square);
            if (gradient != nullptr)
                gradient->row(i) += weight / pairs * 2 * kernel.slope(square) * (a.row(i) - b.row(j));
        }
    }
    return sum / pairs;
}

} // namespace

double plainMmd(const MatrixD &x, const MatrixD &y, const GaussianKernel &kernel, Estimator estimator,
                MatrixD *gradient)
{
    if (gradient != nullptr)
        gradient->setZero(x.rows(), x.cols());
    const bool unbiased = estimator == Estimator::Unbiased;
    const double xx = meanKernel(x, x, kernel, unbiased, 2, gradient);
    const double yy = meanKernel(y, y, kernel, unbiased, 0, nullptr);
    return xx + yy - 2 * meanKernel(x, y, kernel, false, -2, gradient);
}

} // namespace alignscope
