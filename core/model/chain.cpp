#include "core/model/chain.h"

#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"

namespace alignscope {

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
        for (const Transform &step : chain) {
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
            case Transform::Kind::Linear: {
                Matrix next(count, step.values.cols());
                tileProduct(Form::AB, block, step.values, next);
                block = std::move(next);
                break;
            }
            }
        }
        out.middleRows(first, count) = block;
    });
    return out;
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
        if (step.kind == Transform::Kind::Linear) {
            if (step.values.rows() != width)
                return 0;
            width = step.values.cols();
        }
    }
    return width;
}

} // namespace alignscope
