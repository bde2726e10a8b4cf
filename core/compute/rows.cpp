#include "core/compute/rows.h"

#include <cmath>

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

Matrix gather(const MatrixView &rows, const Indices &which)
{
    Matrix out(std::ssize(which), rows.cols());
    for (Index row = 0; row < out.rows(); ++row)
        out.row(row) = rows.row(which[row]);
    return out;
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

Matrix wholePower(const Matrix &values, int power)
{
    Matrix out = Matrix::Ones(values.rows(), values.cols());
    for (int i = 0; i < power; ++i)
        out.array() *= values.array();
    return out;
}

} // namespace alignscope
