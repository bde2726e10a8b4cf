#include "core/compute/householder.h"

#include "core/compute/product.h"
#include "core/compute/product_tile.h"
#include "core/compute/scheduler.h"
#include "core/compute/triangular.h"

namespace alignscope {
namespace {

constexpr Index panelRows = 48;

/// Turns `row` into the reflection that takes it to (r, 0, …, 0), and returns r.
float makeReflection(Eigen::Ref<RowVector> row)
{
    const double length = row.cast<double>().norm();
    // Below this, the factor on the row would overflow.
    if (length < 1e-35) {
        row.setZero();
        return 0;
    }
    const double first = row[0] < 0 ? length : -length;
    const double factor = 1 / std::sqrt(length * (length + std::abs(row[0])));
    row[0] -= static_cast<float>(first);
    row *= static_cast<float>(factor);
    return static_cast<float>(first);
}

} // namespace

void reflectRows(MatrixSpan rows, const MatrixView &reflections, ReflectionOrder order)
{
    // H₁ ⋯ Hₖ = I − Vᵀ·T·V, where the inverse of T is the upper half of V·Vᵀ with its diagonal halved (Puglisi 1992).
    Matrix overlaps = productABt(reflections, reflections);
    for (Index i = 0; i < overlaps.rows(); ++i)
        overlaps(i, i) = overlaps(i, i) > 0 ? overlaps(i, i) / 2 : 1;
    const Matrix minusTransposedT = -invertLower(overlaps);
    parallelRows(rows.rows(), 128, [&](Index first, Index count) {
        Matrix along(count, reflections.rows());
        Matrix mixed(count, reflections.rows());
        tileProduct(Form::ABt, rows.middleRows(first, count), reflections, along);
        tileProduct(order == ReflectionOrder::FirstToLast ? Form::ABt : Form::AB, along, minusTransposedT, mixed);
        tileProduct(Form::AB, mixed, reflections, rows.middleRows(first, count), Write::Add);
    });
}

RowBasis::RowBasis(Matrix rows)
    : m_reflections(std::move(rows)), m_lower(Matrix::Zero(m_reflections.rows(), m_reflections.rows()))
{
    Matrix &work = m_reflections;
    for (Index first = 0; first < work.rows(); first += panelRows) {
        WorkScope::current().checkpoint();
        const Index end = std::min(first + panelRows, work.rows());
        for (Index i = first; i < end; ++i) {
            m_lower.row(i).head(i) = work.row(i).head(i);
            work.row(i).head(i).setZero();
            auto reflection = work.row(i).tail(work.cols() - i);
            m_lower(i, i) = makeReflection(reflection);
            for (Index later = i + 1; later < end; ++later) {
                auto row = work.row(later).tail(reflection.size());
                row -= row.dot(reflection) * reflection;
            }
        }
        const Index width = work.cols() - first;
        if (end < work.rows()) {
            reflectRows(work.bottomRightCorner(work.rows() - end, width), work.block(first, first, end - first, width),
                        ReflectionOrder::FirstToLast);
        }
    }
}

Matrix RowBasis::combine(const MatrixView &coefficients) const
{
    Matrix rows = Matrix::Zero(coefficients.rows(), m_reflections.cols());
    rows.leftCols(coefficients.cols()) = coefficients;
    for (Index panel = blockCount(m_reflections.rows(), panelRows); panel-- > 0;) {
        const Index first = panel * panelRows;
        const Index width = rows.cols() - first;
        reflectRows(rows.rightCols(width),
                    m_reflections.block(first, first, std::min(panelRows, m_reflections.rows() - first), width),
                    ReflectionOrder::LastToFirst);
    }
    return rows;
}

} // namespace alignscope
