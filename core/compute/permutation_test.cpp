#include "core/compute/permutation_test.h"

#include "core/compute/product.h"
#include "core/compute/product_tile.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"

#include <algorithm>
#include <functional>

namespace alignscope {
namespace {

constexpr Index splitTileRows = 256;

using alignscope::kernelValues;

Matrix kernelValues(const MatrixView &a, const MatrixView &b, const PolynomialKernel &kernel)
{
    return wholePower(kernel.bases(a, b), kernel.degree);
}

/// MMD², less a constant, for each split. Column j of `inFirst` is 1 for the rows that split j puts into the first set.
Eigen::ArrayXd statistics(const Matrix &pooled, const Matrix &inFirst, const AnyKernel &kernel, Estimator estimator,
                          const std::function<void(double)> &report)
{
    const auto valuesOf = [&](const MatrixView &a, const MatrixView &b) {
        return std::visit([&](const auto &one) { return kernelValues(a, b, one); }, kernel);
    };
    // Taking away a typical value keeps the sums small enough for floats.
    const float typical = valuesOf(leading(pooled, 64), pooled.bottomRows(std::min<Index>(64, pooled.rows()))).mean();
    const bool unbiased = estimator == Estimator::Unbiased;
    Eigen::ArrayXd withinFirst = Eigen::ArrayXd::Zero(inFirst.cols());
    Eigen::ArrayXd fromFirst = withinFirst;
    double all = 0;
    for (Index start = 0; start < pooled.rows(); start += 8 * splitTileRows) {
        const Index rows = std::min(8 * splitTileRows, pooled.rows() - start);
        Matrix toFirst = Matrix::Zero(rows, inFirst.cols());
        Eigen::VectorXd toAll = Eigen::VectorXd::Zero(rows);
        parallelRows(rows, splitTileRows, [&](Index first, Index count) {
            for (Index column = 0; column < pooled.rows(); column += splitTileRows) {
                const Index columns = std::min(splitTileRows, pooled.rows() - column);
                Matrix values =
                    valuesOf(pooled.middleRows(start + first, count), pooled.middleRows(column, columns)).array()
                    - typical;
                // A Gaussian's value at distance 0 adds the same to every split.
                if (column == start + first && (unbiased || std::holds_alternative<GaussianKernel>(kernel)))
                    values.diagonal().setZero();
                tileProduct(Form::AB, values, inFirst.middleRows(column, columns), toFirst.middleRows(first, count),
                            Write::Add);
                toAll.segment(first, count) += values.cast<double>().rowwise().sum();
            }
        });
        const MatrixD members = inFirst.middleRows(start, rows).cast<double>();
        withinFirst += members.cwiseProduct(toFirst.cast<double>()).colwise().sum().transpose().array();
        fromFirst += (members.transpose() * toAll).array();
        all += toAll.sum();
        report(static_cast<double>(start + rows) / static_cast<double>(pooled.rows()));
    }
    const double m = inFirst.col(0).cast<double>().sum();
    const double n = static_cast<double>(pooled.rows()) - m;
    const double less = unbiased ? 1 : 0;
    return withinFirst / (m * (m - less)) + (all - 2 * fromFirst + withinFirst) / (n * (n - less))
        - 2 * (fromFirst - withinFirst) / (m * n);
}

} // namespace

Matrix kernelValues(const MatrixView &a, const MatrixView &b, const GaussianKernel &kernel)
{
    Matrix squares(a.rows(), b.rows());
    tileProduct(Form::ABt, -2 * a, b, squares);
    squares.colwise() += Vector(a.rowwise().squaredNorm());
    squares.rowwise() += RowVector(b.rowwise().squaredNorm().transpose());
    Matrix values = Matrix::Zero(a.rows(), b.rows());
    for (const double sigma : kernel.sigmas)
        values.array() += (squares.array().max(0) * static_cast<float>(-0.5 / (sigma * sigma))).max(-80).exp();
    return values;
}

Index countAsLarge(const Eigen::ArrayXd &values, double observed)
{
    const double range = std::max(values.maxCoeff(), observed) - std::min(values.minCoeff(), observed);
    return (values >= observed - 1e-5 * range - 1e-12).count();
}

double permutationTest(const MatrixView &x, const MatrixView &y, const AnyKernel &kernel, Estimator estimator,
                       Index permutations, Random &random)
{
    checkMmdInput(x, y, estimator);
    Matrix pooled(x.rows() + y.rows(), x.cols());
    pooled << x, y;
    if (std::holds_alternative<GaussianKernel>(kernel))
        pooled = centred(std::move(pooled));

    const Index atOnce = std::clamp<Index>(25'000'000 / pooled.rows(), 16, 1000);
    Index asLarge = 0;
    for (Index done = 0; done < permutations; done += atOnce) {
        const Index count = std::min(atOnce, permutations - done);
        Matrix inFirst = Matrix::Zero(pooled.rows(), 1 + count);
        inFirst.col(0).head(x.rows()).setOnes();
        for (Index split = 1; split <= count; ++split) {
            for (const Index row : random.sample(pooled.rows(), x.rows()))
                inFirst(row, split) = 1;
        }
        const Eigen::ArrayXd values = statistics(pooled, inFirst, kernel, estimator, [&](double fraction) {
            WorkScope::current().report((static_cast<double>(done) + fraction * static_cast<double>(count))
                                        / static_cast<double>(permutations));
        });
        asLarge += countAsLarge(values.tail(count), values[0]);
    }
    return static_cast<double>(1 + asLarge) / static_cast<double>(1 + permutations);
}

} // namespace alignscope
