#include "core/compute/top_k.h"

#include "core/compute/product.h"
#include "core/compute/product_tile.h"
#include "core/compute/scheduler.h"
#include "core/compute/top_k_screened.h"
#include "core/compute/top_k_tile.h"

#include <algorithm>
#include <optional>

namespace alignscope {
namespace {

constexpr Index tileRows = 256;
constexpr Index tileColumns = 256;

/// Offers every product of `a` and `b` to `forward`, and, if there are any, to its worker's lists in `backward`.
void scan(const MatrixView &a, const MatrixView &b, const Vector &bias, BestLists &forward,
          std::vector<std::optional<BestLists>> *backward, Index backwardK)
{
    // A few queries still fill every core, at the price of smaller products.
    const Index blockRows = a.rows() >= 4 * tileRows ? tileRows : tileRows / 4;
    parallelFor(blockCount(a.rows(), blockRows), [&](Index block, int worker) {
        const Index firstRow = block * blockRows;
        const Index rows = std::min(blockRows, a.rows() - firstRow);
        BestLists *columnLists = nullptr;
        if (backward != nullptr) {
            std::optional<BestLists> &lists = (*backward)[worker];
            columnLists = lists ? &*lists : &lists.emplace(b.rows(), backwardK);
        }
        Matrix scores(rows, tileColumns);
        for (Index firstColumn = 0; firstColumn < b.rows(); firstColumn += tileColumns) {
            const Index columns = std::min(tileColumns, b.rows() - firstColumn);
            auto tile = scores.leftCols(columns);
            if (bias.size() > 0)
                tile.rowwise() = bias.segment(firstColumn, columns).transpose();
            tileProduct(Form::ABt, a.middleRows(firstRow, rows), b.middleRows(firstColumn, columns), tile,
                        bias.size() > 0 ? Write::Add : Write::Replace);
            offerTile(tile, firstRow, firstColumn, forward, columnLists);
        }
    });
}

} // namespace

Vector Neighbours::meanScores(Index count) const
{
    return scores.leftCols(std::min(count, scores.cols())).rowwise().mean();
}

Neighbours topK(const MatrixView &queries, const MatrixView &candidates, Index k, const Vector &bias)
{
    BestLists lists(queries.rows(), std::min(k, candidates.rows()));
    if (worthScreening(queries.rows(), candidates.rows(), queries.cols(), k))
        scanScreened(queries, candidates, bias, lists);
    else
        scan(queries, candidates, bias, lists, nullptr, 0);
    return lists.neighbours();
}

TwoWayNeighbours topKBothWays(const MatrixView &a, const MatrixView &b, Index k)
{
    BestLists forward(a.rows(), std::min(k, b.rows()));
    std::vector<std::optional<BestLists>> ofWorker(threadCount());
    scan(a, b, {}, forward, &ofWorker, std::min(k, a.rows()));

    // The order of entries is total, so merging gives the same lists however the blocks were shared out.
    std::optional<BestLists> backward;
    for (std::optional<BestLists> &lists : ofWorker) {
        if (lists && backward)
            backward->merge(*lists);
        else if (lists)
            backward = std::move(lists);
    }
    return {forward.neighbours(), backward ? backward->neighbours() : Neighbours()};
}

} // namespace alignscope
