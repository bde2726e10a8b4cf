#include "core/analysis/compare/clumps.h"

#include "core/compute/rows.h"
#include "core/compute/scheduler.h"

#include <atomic>

namespace alignscope {
namespace {

/// More rounds follow a tight cluster better, but leave a loose topic for the nearest tight one.
constexpr int clumpRounds = 2;
/// A row's score loses this share of its mean score with the centres that are nearest to it, as in CSLS. So a row that
/// belongs to another cluster stays out of this one.
constexpr float rivalPenalty = 0.75F;
constexpr Index rivalCentres = 30; ///< If every row has one.
/// Clumps of one topic end up alike. So among many rows, only every few start one, and the others take the nearest.
constexpr Index rowsThatAllSeed = 2000;
constexpr Index mostRowsPerSeed = 4;
/// A member's weight in the centre is half at this place in the list.
constexpr float halfWeightPlace = 20;
/// Many rows are divided into parts, and a clump stays within one. Larger parts would cut fewer clumps, and take
/// longer.
constexpr Index usualRowsOfPart = 1500;
constexpr Index mostRowsOfPart = 3000;

Matrix centresOf(const Matrix &rows, const RowLists &lists)
{
    const Eigen::ArrayXf places = Eigen::ArrayXf::LinSpaced(lists.cols(), 0, static_cast<float>(lists.cols() - 1));
    const Eigen::ArrayXf weights = 1 / (1 + (places / halfWeightPlace).pow(2.5F));
    Matrix centres = Matrix::Zero(lists.rows(), rows.cols());
    for (Index list = 0; list < lists.rows(); ++list) {
        for (Index place = 0; place < lists.cols(); ++place)
            centres.row(list) += weights[place] * rows.row(lists(list, place));
    }
    return unitRows(std::move(centres));
}

RowLists clumpsAmong(const Matrix &rows, Index length, Index rowsPerSeed)
{
    const Matrix seeds = gather(rows, evenlySpaced(rows.rows(), blockCount(rows.rows(), rowsPerSeed)));
    RowLists lists = topK(seeds, rows, length).rows;
    Neighbours rivals;
    for (int round = 0; round < clumpRounds; ++round) {
        const Matrix centres = centresOf(rows, lists);
        rivals = topK(rows, centres, rivalCentres / rowsPerSeed);
        lists = topK(centres, rows, length, -rivalPenalty * rivals.meanScores(rivalCentres)).rows;
    }
    return rowsPerSeed == 1 ? lists : RowLists(lists(rivals.rows.col(0), Eigen::all));
}

std::vector<Indices> partsOf(const RowSource &rows, Random &random)
{
    std::vector<Indices> parts;
    for (const Indices &cell : kMeansCells(rows, blockCount(rows.rows, usualRowsOfPart), random)) {
        const size_t first = parts.size();
        const size_t pieces = blockCount(std::ssize(cell), mostRowsOfPart);
        parts.resize(first + pieces);
        for (size_t i = 0; i < cell.size(); ++i)
            parts[first + i % pieces].push_back(cell[i]);
    }
    return parts;
}

} // namespace

RowLists clumpsAround(const RowSource &rows, const RowLists &neighbours, Random &random)
{
    const Index rowsPerSeed = std::min(blockCount(rows.rows, rowsThatAllSeed), mostRowsPerSeed);
    if (rows.rows <= mostExactCandidates)
        return clumpsAmong(rows.take(rowRange(0, rows.rows)), neighbours.cols(), rowsPerSeed);
    const std::vector<Indices> parts = partsOf(rows, random);
    RowLists clumps = neighbours;
    std::atomic<Index> done = 0;
    parallelFor(std::ssize(parts), [&](Index which, int) {
        const Indices &part = parts[which];
        if (std::ssize(part) >= 2 * clumps.cols()) {
            clumps(part, Eigen::all) =
                clumpsAmong(rows.take(part), clumps.cols(), rowsPerSeed).unaryExpr([&](std::int32_t row) {
                    return static_cast<std::int32_t>(part[row]);
                });
        }
        WorkScope::current().report(static_cast<double>(done += std::ssize(part)) / static_cast<double>(rows.rows));
    });
    return clumps;
}

} // namespace alignscope
