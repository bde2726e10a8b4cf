#include "core/compute/rows.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace alignscope {
namespace {

double length(const Eigen::Ref<const RowVector> &row)
{
    // Squares of very large or very small floats leave the float range.
    const float squared = row.squaredNorm();
    return squared > 1e-30F && squared < 1e30F ? std::sqrt(squared) : row.cast<double>().norm();
}

} // namespace

void makeUnit(MatrixSpan rows)
{
    for (Index row = 0; row < rows.rows(); ++row) {
        const auto scale = static_cast<float>(1 / length(rows.row(row)));
        if (std::isfinite(scale))
            rows.row(row) *= scale;
    }
}

Matrix unitRows(Matrix rows)
{
    makeUnit(rows);
    return rows;
}

RowVector meanRow(const MatrixView &rows)
{
    Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(rows.cols());
    for (Index row = 0; row < rows.rows(); ++row)
        sum += rows.row(row).cast<double>();
    return (sum / static_cast<double>(std::max<Index>(rows.rows(), 1))).cast<float>();
}

Matrix centred(Matrix rows)
{
    rows.rowwise() -= meanRow(rows);
    return rows;
}

double meanLength(const MatrixView &rows)
{
    double sum = 0;
    for (Index row = 0; row < rows.rows(); ++row)
        sum += length(rows.row(row));
    return sum / static_cast<double>(std::max<Index>(rows.rows(), 1));
}

double spreadOf(const MatrixView &rows)
{
    return (rows.rowwise() - meanRow(rows)).rowwise().squaredNorm().cast<double>().mean();
}

float quantileOf(Vector values, double share)
{
    const auto place =
        values.begin() + std::min(static_cast<Index>(share * static_cast<double>(values.size())), values.size() - 1);
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

double standardErrorsAboveZero(const Eigen::ArrayXf &values)
{
    if (values.size() < 2)
        return 0;
    const auto count = static_cast<double>(values.size());
    const double variance = (values - values.mean()).cast<double>().square().sum() / (count - 1);
    return values.mean() / std::max(std::sqrt(variance / count), 1e-300);
}

Matrix gather(const MatrixView &rows, const Indices &which)
{
    Matrix out(std::ssize(which), rows.cols());
    for (Index row = 0; row < out.rows(); ++row)
        std::copy_n(rows.row(which[row]).data(), rows.cols(), out.row(row).data());
    return out;
}

Matrix stacked(const std::vector<Matrix> &blocks)
{
    Index rows = 0;
    for (const Matrix &block : blocks)
        rows += block.rows();
    Matrix all(rows, blocks.front().cols());
    rows = 0;
    for (const Matrix &block : blocks) {
        all.middleRows(rows, block.rows()) = block;
        rows += block.rows();
    }
    return all;
}

Indices evenlySpaced(Index rows, Index count)
{
    Indices chosen(std::min(rows, count));
    for (Index i = 0; i < std::ssize(chosen); ++i)
        chosen[i] = i * rows / std::ssize(chosen);
    return chosen;
}

MatrixView leading(const MatrixView &rows, Index count)
{
    return rows.topRows(std::min(count, rows.rows()));
}

Matrix transposed(const MatrixView &matrix)
{
    constexpr Index tile = 16;
    Matrix out(matrix.cols(), matrix.rows());
    for (Index row = 0; row < matrix.rows(); row += tile) {
        const Index rows = std::min(tile, matrix.rows() - row);
        for (Index column = 0; column < matrix.cols(); ++column) {
            for (Index i = row; i < row + rows; ++i)
                out(column, i) = matrix(i, column);
        }
    }
    return out;
}

Matrix fixedNoise(Index rows, Index columns)
{
    // Knuth's 64-bit linear congruential generator, of which the high bits are good.
    std::linear_congruential_engine<std::uint64_t, 6364136223846793005U, 1442695040888963407U, 0>
        engine; // NOLINT(bugprone-random-generator-seed)
    Matrix out(rows, columns);
    std::generate_n(out.data(), out.size(),
                    [&] { return static_cast<float>(static_cast<std::int32_t>(engine() >> 32U)) * 0x1p-31F; });
    return out;
}

Matrix wholePower(const Matrix &values, int power)
{
    Matrix out = Matrix::Ones(values.rows(), values.cols());
    for (int i = 0; i < power; ++i)
        out.array() *= values.array();
    return out;
}

} // namespace alignscope
