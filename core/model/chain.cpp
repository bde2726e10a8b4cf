#include "core/model/chain.h"

#include "core/compute/kernel_means.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/model/forest.h"

namespace alignscope {
namespace {

void apply(const Transform &step, Matrix &block)
{
    switch (step.kind) {
    case Transform::Kind::Unit:
        makeUnit(block);
        break;
    case Transform::Kind::Scale:
        block *= step.values(0, 0);
        break;
    case Transform::Kind::Shift:
        block.rowwise() += step.values.row(0);
        break;
    case Transform::Kind::Linear:
        block = product(block, step.values);
        break;
    case Transform::Kind::Relu:
        block = block.cwiseMax(0);
        break;
    case Transform::Kind::Power:
        block = wholePower(block, static_cast<int>(step.values(0, 0)));
        break;
    case Transform::Kind::Gaussian:
        block = (-squaredDistances(block, step.values).array().min(80)).exp();
        break;
    case Transform::Kind::Field: {
        const Index cells = step.values.rows() / 2;
        block +=
            product(memberships(block, step.values.topRows(cells)), step.values.bottomLeftCorner(cells, block.cols()));
        break;
    }
    case Transform::Kind::Forest:
        block = forestShares(step.values, block);
        break;
    }
}

} // namespace

bool Transform::operator==(const Transform &other) const
{
    return kind == other.kind && values.rows() == other.values.rows() && values.cols() == other.values.cols()
        && values == other.values;
}

Matrix transformed(const MatrixView &rows, const Chain &chain)
{
    Matrix out(rows.rows(), outputWidth(chain, rows.cols()));
    parallelRows(rows.rows(), 256, [&](Index first, Index count) {
        Matrix block = rows.middleRows(first, count);
        for (const Transform &step : chain)
            apply(step, block);
        out.middleRows(first, count) = block;
    });
    return out;
}

Matrix memberships(const MatrixView &rows, const MatrixView &cells)
{
    Matrix values = productABt(rows, cells.leftCols(rows.cols()));
    values.rowwise() += RowVector(cells.rightCols(1).transpose());
    values.colwise() -= Vector(values.rowwise().maxCoeff());
    values = values.array().max(-40).exp();
    return values.array().colwise() / values.rowwise().sum().array();
}

Chain followedBy(Chain first, const Chain &second)
{
    for (const Transform &step : second) {
        if (step.kind == Transform::Kind::Linear && !first.empty() && first.back().kind == step.kind)
            first.back().values = product(first.back().values, step.values);
        else
            first.push_back(step);
    }
    return first;
}

Index outputWidth(const Chain &chain, Index inputWidth)
{
    Index width = inputWidth;
    for (const Transform &step : chain) {
        if (step.kind == Transform::Kind::Scale && step.values.size() != 1)
            return 0;
        if (step.kind == Transform::Kind::Shift && (step.values.rows() != 1 || step.values.cols() != width))
            return 0;
        if (step.kind == Transform::Kind::Power
            && (step.values.size() != 1 || step.values(0, 0) < 1 || step.values(0, 0) > 64))
            return 0;
        if (step.kind == Transform::Kind::Field
            && (step.values.cols() != width + 1 || step.values.rows() == 0 || step.values.rows() % 2 != 0))
            return 0;
        if (step.kind == Transform::Kind::Linear)
            width = step.values.rows() == width ? step.values.cols() : 0;
        if (step.kind == Transform::Kind::Gaussian)
            width = step.values.cols() == width ? step.values.rows() : 0;
        if (step.kind == Transform::Kind::Forest)
            width = forestOutputWidth(step.values, width);
        if (width == 0)
            return 0;
    }
    return width;
}

} // namespace alignscope
