#include "core/analysis/compare/scan.h"

#include "core/compute/k_means.h"
#include "core/compute/rows.h"

#include <algorithm>
#include <array>

namespace alignscope {
namespace {

/// Small ones find a few rows that are very alike, and large ones a looser topic.
constexpr std::array<Index, 3> neighbourhoodSizes{10, 20, Scan::listLength};
/// A true change shows in several neighbourhoods, and chance more often in one.
constexpr Index neighbourhoodsSummed = 10;
/// Cells find a topic whose share has changed, which no neighbourhood has the rows to show.
constexpr std::array<Index, 3> cellCounts{8, 32, 128};
constexpr Index leastRowsPerCell = 60;
/// The witness is a mean of means over this many neighbours. More would blur small regions.
constexpr Index smoothingNeighbours = 20;

Vector meansOverNeighbours(const Vector &values, const decltype(Neighbours::rows) &lists)
{
    const Index count = std::clamp<Index>(lists.rows() / 4, 1, std::min(smoothingNeighbours, lists.cols()));
    return Vector::NullaryExpr(values.size(), [&](Index row) { return values(lists.row(row).head(count)).mean(); });
}

Index countInFirst(const Splits &splits, const auto &rows)
{
    return std::count_if(rows.begin(), rows.end(), [&](Index row) { return splits.inFirst(0, row); });
}

double shareAsHigh(const std::vector<double> &sorted, double value)
{
    // Neighbourhoods' scores have been through a float.
    return static_cast<double>(sorted.end() - std::ranges::lower_bound(sorted, value * (1 - 1e-6)))
        / static_cast<double>(sorted.size());
}

} // namespace

Scan::Scan(const Pool &pool, const decltype(Neighbours::rows) &lists, const Splits &splits, Random &random)
    : m_lists(lists), m_splits(splits), m_ofCells(Eigen::ArrayXd::Zero(splits.count()))
{
    std::ranges::copy_if(neighbourhoodSizes, std::back_inserter(m_sizes),
                         [&](Index size) { return 2 * size <= pool.rows(); });
    scanCells(pool, random);
    Eigen::ArrayXd highest = m_ofCells;
    for (const Matrix &scores : splits.mostOneSided(lists, m_sizes, neighbourhoodsSummed)) {
        m_ofNeighbourhoods.emplace_back(scores.cast<double>().array().sqrt().rowwise().sum());
        highest = highest.max(scores.col(0).cast<double>().array());
    }
    m_highest.assign(highest.begin(), highest.end());
    std::ranges::sort(m_highest);

    const Vector inFirst =
        Vector::NullaryExpr(pool.rows(), [&](Index row) { return splits.inFirst(0, row) ? 1.F : 0.F; });
    const Eigen::ArrayXf share = meansOverNeighbours(meansOverNeighbours(inFirst, lists), lists);
    const Eigen::ArrayXf first = share / static_cast<float>(splits.rowsInFirst());
    const Eigen::ArrayXf second = (1 - share) / static_cast<float>(splits.rows() - splits.rowsInFirst());
    m_witness = (first - second) / (first + second);
}

void Scan::scanCells(const Pool &pool, Random &random)
{
    const RowSource directions = pool.directions();
    const Matrix some = directions.take(evenlySpaced(pool.rows(), onSampleFor(cellCounts.back()).mostRows));
    std::vector<Matrix> centres;
    for (const Index count : cellCounts) {
        if (count * leastRowsPerCell <= pool.rows())
            centres.push_back(kMeans(some, count, random, {.spherical = true}).centres);
    }
    std::vector<RowGroups> cellOfRow(centres.size(), RowGroups(pool.rows()));
    directions.forBlocks([&](Index first, const Matrix &block) {
        for (size_t level = 0; level < centres.size(); ++level)
            std::ranges::copy(nearestCentres(block, centres[level]), cellOfRow[level].begin() + first);
    });
    for (size_t level = 0; level < centres.size(); ++level) {
        std::vector<Indices> cells(centres[level].rows());
        for (Index row = 0; row < pool.rows(); ++row)
            cells[cellOfRow[level][row]].push_back(row);
        const Eigen::ArrayXXi counts = m_splits.countsInFirst(cellOfRow[level], std::ssize(cells));
        for (Index cell = 0; cell < counts.cols(); ++cell) {
            m_ofCells = m_ofCells.max(counts.col(cell).unaryExpr(
                [&](int count) { return m_splits.oneSidedness(count, std::ssize(cells[cell])); }));
        }
        std::ranges::move(cells, std::back_inserter(m_cells));
    }
}

double Scan::oneSidednessOf(const Indices &rows) const
{
    return m_splits.oneSidedness(countInFirst(m_splits, rows), std::ssize(rows));
}

Patch Scan::patchOf(Indices rows) const
{
    const bool firstIsRicher =
        countInFirst(m_splits, rows) * m_splits.rows() > std::ssize(rows) * m_splits.rowsInFirst();
    const double pValue = shareAsHigh(m_highest, oneSidednessOf(rows));
    return {std::move(rows), firstIsRicher ? Side::Source : Side::Target, pValue};
}

/// Neighbourhoods reach beyond what has changed. This keeps the part, from the strongest witness down, that is the most
/// one-sided.
void Scan::trim(Patch &patch) const
{
    const float sign = patch.richer == Side::Source ? 1 : -1;
    std::ranges::stable_sort(patch.rows, std::greater(), [&](Index row) { return sign * m_witness[row]; });
    std::pair<double, Index> best{0, std::ssize(patch.rows)};
    Index inFirst = 0;
    for (Index size = 1; size <= std::ssize(patch.rows); ++size) {
        inFirst += m_splits.inFirst(0, patch.rows[size - 1]) ? 1 : 0;
        best = std::max(best, {m_splits.oneSidedness(inFirst, size), size});
    }
    patch.rows.resize(best.second);
}

/// Neighbourhoods that pass become one patch if they lean the same way and one holds the other's middle.
std::vector<Patch> Scan::neighbourhoodPatches(double level) const
{
    std::vector<Patch> around(m_lists.rows());
    Indices seeds;
    for (Index row = 0; row < m_lists.rows(); ++row) {
        for (const Index size : m_sizes) {
            Patch patch = patchOf({&m_lists(row, 0), &m_lists(row, 0) + size});
            if (patch.pValue <= level && patch.pValue <= around[row].pValue)
                around[row] = std::move(patch);
        }
        if (!around[row].rows.empty())
            seeds.push_back(row);
    }
    std::ranges::stable_sort(seeds, {}, [&](Index row) { return around[row].pValue; });

    std::vector<Patch> patches;
    Indices patchOfRow(m_lists.rows(), -1);
    for (const Index seed : seeds) {
        if (patchOfRow[seed] >= 0)
            continue;
        Patch grown{{seed}, around[seed].richer, around[seed].pValue};
        patchOfRow[seed] = std::ssize(patches);
        for (size_t next = 0; next < grown.rows.size(); ++next) {
            const Patch &near = around[grown.rows[next]];
            for (const Index row : near.rows) {
                const bool leansAlike = (m_witness[row] > 0) == (grown.richer == Side::Source);
                if (near.richer == grown.richer && leansAlike && patchOfRow[row] != std::ssize(patches)) {
                    patchOfRow[row] = std::ssize(patches);
                    grown.rows.push_back(row);
                }
            }
        }
        trim(grown);
        patches.push_back(std::move(grown));
    }
    return patches;
}

std::vector<Patch> Scan::patches(double level) const
{
    std::vector<std::pair<double, Patch>> found;
    for (Patch &patch : neighbourhoodPatches(level))
        found.emplace_back(oneSidednessOf(patch.rows), std::move(patch));
    for (const Indices &cell : m_cells) {
        if (Patch patch = patchOf(cell); patch.pValue <= level)
            found.emplace_back(oneSidednessOf(cell), std::move(patch));
    }
    std::ranges::stable_sort(found, std::greater(), &std::pair<double, Patch>::first);

    std::vector<Patch> kept;
    std::vector<bool> taken(m_lists.rows());
    for (auto &[score, patch] : found) {
        // What is left of a patch that overlaps a better one must be most of it, and pass by itself.
        if (const size_t lost = std::erase_if(patch.rows, [&](Index row) { return taken[row]; }); lost > 0) {
            const Side richer = patch.richer;
            patch = patchOf(std::move(patch.rows));
            if (lost > patch.rows.size() || patch.pValue > level || patch.richer != richer)
                continue;
        }
        for (const Index row : patch.rows)
            taken[row] = true;
        kept.push_back(std::move(patch));
    }
    return kept;
}

} // namespace alignscope
