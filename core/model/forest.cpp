#include "core/model/forest.h"

namespace alignscope {

Index forestOutputWidth(const Matrix &nodes, Index inputWidth)
{
    const auto within = [](float value, Index first, Index end) {
        return value >= static_cast<float>(first) && value < static_cast<float>(end);
    };
    if (nodes.rows() < 2 || nodes.cols() != 4 || nodes(0, 0) != static_cast<float>(inputWidth)
        || !within(nodes(0, 1), 1, 1 << 24) || !within(nodes(0, 2), 1, nodes.rows()))
        return 0;
    const auto width = static_cast<Index>(nodes(0, 1));
    for (Index row = 1; row < nodes.rows(); ++row) {
        const bool isLeaf = nodes(row, 0) < 0;
        if (isLeaf ? !within(nodes(row, 2), 0, width)
                   : !within(nodes(row, 0), 0, inputWidth) || !within(nodes(row, 2), row + 1, nodes.rows())
                    || !within(nodes(row, 3), row + 1, nodes.rows()))
            return 0;
    }
    return width;
}

Matrix forestShares(const Matrix &nodes, const MatrixView &rows)
{
    Matrix shares = Matrix::Zero(rows.rows(), static_cast<Index>(nodes(0, 1)));
    for (Index root = 1; root <= static_cast<Index>(nodes(0, 2)); ++root) {
        for (Index row = 0; row < rows.rows(); ++row) {
            Index at = root;
            while (nodes(at, 0) >= 0)
                at = static_cast<Index>(nodes(at, rows(row, static_cast<Index>(nodes(at, 0))) <= nodes(at, 1) ? 2 : 3));
            shares(row, static_cast<Index>(nodes(at, 2))) += 1 / nodes(0, 2);
        }
    }
    return shares;
}

} // namespace alignscope
