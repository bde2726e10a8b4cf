#include "core/compute/near_neighbours.h"

#include "core/compute/k_means.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"

#include <atomic>
#include <numeric>

namespace alignscope {
namespace {

/// Smaller cells would fit their queries better, but to assign the rows to them takes time that grows with the square.
constexpr Index rowsPerCell = 1200;
/// A query is compared with this many rows. More would miss fewer neighbours, and take longer.
constexpr Index mostRowsSearched = 3600;
/// Cells are uneven, so it takes more than three for most of them to get that many.
constexpr Index cellsPerCandidate = 6;
constexpr Index rowsPerTake = 2048;

Matrix cellCentres(const RowSource &rows, Index count, Random &random)
{
    KMeansSettings settings = onSampleFor(count);
    settings.spherical = true;
    return kMeans(rows.take(random.sample(rows.rows, settings.mostRows)), count, random, settings).centres;
}

RowLists nearestCells(const RowSource &source, const Matrix &centres, Index count)
{
    RowLists nearest(source.rows, count);
    source.forBlocks([&](Index first, const Matrix &block) {
        nearest.middleRows(first, block.rows()) = topK(block, centres, count).rows;
    });
    return nearest;
}

/// For each cell, at most `most` of the rows that are near it. Those to which it is the nearest come first.
std::vector<Indices> rowsOfCells(const Eigen::Ref<const RowLists> &nearest, Index cells, Index most)
{
    std::vector<Indices> members(cells);
    for (Index rank = 0; rank < nearest.cols(); ++rank) {
        for (Index row = 0; row < nearest.rows(); ++row) {
            if (Indices &cell = members[nearest(row, rank)]; std::ssize(cell) < most)
                cell.push_back(row);
        }
    }
    return members;
}

/// Queries, and the candidates among which they search.
struct SearchCell
{
    Indices queries;
    Indices candidates;
};

std::vector<SearchCell> searchCells(const RowSource &queries, const RowSource &candidates, Index k)
{
    if (candidates.rows <= mostExactCandidates)
        return {{rowRange(0, queries.rows), rowRange(0, candidates.rows)}};
    const Index count = blockCount(candidates.rows, rowsPerCell);
    Random random(0);
    const Matrix centres = cellCentres(candidates, count, random);
    const auto ofCandidates = nearestCells(candidates, centres, cellsPerCandidate);
    std::vector<Indices> searched = rowsOfCells(ofCandidates, count, mostRowsSearched);
    std::vector<Indices> asking = &queries == &candidates
        ? rowsOfCells(ofCandidates.leftCols(1), count, queries.rows)
        : rowsOfCells(nearestCells(queries, centres, 1), count, queries.rows);
    std::vector<SearchCell> cells;
    for (Index cell = 0; cell < count; ++cell) {
        Indices &rows = searched[cell];
        if (std::ssize(rows) < k)
            std::ranges::copy(evenlySpaced(candidates.rows, k), std::back_inserter(rows));
        std::ranges::sort(rows);
        rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
        cells.push_back({std::move(asking[cell]), std::move(rows)});
    }
    return cells;
}

} // namespace

Indices rowRange(Index first, Index count)
{
    Indices rows(count);
    std::iota(rows.begin(), rows.end(), first);
    return rows;
}

RowSource RowSource::of(const MatrixView &rows)
{
    return {rows.rows(), [rows](const Indices &which) { return gather(rows, which); }};
}

void RowSource::forBlocks(const std::function<void(Index, const Matrix &)> &body) const
{
    parallelRows(rows, rowsPerTake, [&](Index first, Index count) { body(first, take(rowRange(first, count))); });
}

std::vector<Indices> kMeansCells(const RowSource &rows, Index count, Random &random)
{
    return rowsOfCells(nearestCells(rows, cellCentres(rows, count, random), 1), count, rows.rows);
}

Neighbours nearNeighbours(const RowSource &queries, const RowSource &candidates, Index k)
{
    k = std::min(k, candidates.rows);
    const std::vector<SearchCell> cells = searchCells(queries, candidates, k);
    std::vector<std::pair<const SearchCell *, Index>> blocks;
    for (const SearchCell &cell : cells) {
        for (Index first = 0; first < std::ssize(cell.queries); first += rowsPerTake)
            blocks.emplace_back(&cell, first);
    }
    Neighbours all{Matrix(queries.rows, k), RowLists(queries.rows, k)};
    std::atomic<Index> done = 0;
    parallelFor(std::ssize(blocks), [&](Index block, int) {
        const auto &[cell, first] = blocks[block];
        const Indices asking(cell->queries.begin() + first,
                             cell->queries.begin() + std::min(first + rowsPerTake, std::ssize(cell->queries)));
        const Neighbours found = topK(queries.take(asking), candidates.take(cell->candidates), k);
        all.scores(asking, Eigen::all) = found.scores;
        all.rows(asking, Eigen::all) =
            found.rows.unaryExpr([&](std::int32_t row) { return static_cast<std::int32_t>(cell->candidates[row]); });
        WorkScope::current().report(static_cast<double>(done += std::ssize(asking))
                                    / static_cast<double>(queries.rows));
    });
    return all;
}

} // namespace alignscope
