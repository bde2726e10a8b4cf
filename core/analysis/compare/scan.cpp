#include "core/analysis/compare/scan.h"

#include "core/analysis/compare/clumps.h"
#include "core/compute/progress_part.h"

#include <algorithm>
#include <array>

namespace alignscope {
namespace {

/// The small sizes find a dozen rows that are very alike, and the usual ones a topic with a blurred edge.
constexpr std::array<Index, 5> smallSizes{6, 8, 10, 12, 16};
constexpr std::array<Index, 5> usualSizes{8, 12, 16, 24, Scan::listLength};
/// The prior chances that new rows look most like each kind of list. The rest is for the usual neighbourhoods.
constexpr double priorOfNearest = 0.1;
constexpr double priorOfClumps = 0.55;
/// Cells find a topic whose share has changed, which no neighbourhood has the rows to show.
constexpr std::array<Index, 3> cellCounts{8, 32, 128};
constexpr Index leastRowsPerCell = 60;
/// The odds against a change at any one place. Longer ones would leave more of the atlas blank.
constexpr double oddsAgainstChange = 3;

Index countInFirst(const Splits &splits, const auto &rows)
{
    return std::count_if(rows.begin(), rows.end(), [&](Index row) { return splits.inFirst(0, row); });
}

} // namespace

Scan::Scan(const Pool &pool, const RowLists &neighbours, const Splits &splits, Random &random)
    : m_splits(splits), m_clumps(asPart(0, 0.7, [&] { return clumpsAround(pool.directions(), neighbours, random); })),
      m_amongNearest(neighbours, {smallSizes.begin(), smallSizes.end()}, splits),
      m_amongNeighbours(neighbours, {usualSizes.begin(), usualSizes.end()}, splits),
      m_amongClumps(m_clumps, {usualSizes.begin(), usualSizes.end()}, splits),
      m_ofCells(Eigen::ArrayXd::Zero(splits.count())), m_witness(smoothedWitness())
{
    scanCells(pool, random);
    Eigen::ArrayXd highest = m_ofCells;
    for (const ListTest *test : {&m_amongNearest, &m_amongNeighbours, &m_amongClumps})
        highest = highest.max(test->highestRatio().log());
    m_highest.assign(highest.begin(), highest.end());
    std::ranges::sort(m_highest);
}

Eigen::ArrayXd Scan::ofNeighbourhoods() const
{
    return (priorOfNearest * m_amongNearest.meanRatio() + priorOfClumps * m_amongClumps.meanRatio()
            + (1 - priorOfNearest - priorOfClumps) * m_amongNeighbours.meanRatio())
        .log();
}

void Scan::scanCells(const Pool &pool, Random &random)
{
    for (const Index count : cellCounts) {
        if (count * leastRowsPerCell <= pool.rows())
            std::ranges::move(kMeansCells(pool.directions(), count, random), std::back_inserter(m_cells));
    }
    const Eigen::ArrayXXi counts = m_splits.countsInFirst(m_cells);
    for (Index cell = 0; cell < counts.cols(); ++cell) {
        m_ofCells = m_ofCells.max(counts.col(cell).unaryExpr(
            [&](int count) { return m_splits.oneSidedness(count, std::ssize(m_cells[cell])); }));
    }
}

Vector Scan::smoothedWitness() const
{
    Vector witness = Vector::Zero(m_splits.rows());
    for (const ListTest *test : {&m_amongNeighbours, &m_amongClumps}) {
        for (Index row = 0; row < witness.size(); ++row)
            witness[row] += static_cast<float>(test->imbalance(row) / (1 + oddsAgainstChange / test->ratio(row)) / 2);
    }
    return m_amongNeighbours.means(m_amongNeighbours.means(witness));
}

double Scan::pValueOf(double logRatio) const
{
    constexpr double rounding = 1e-9;
    // The observed split counts, even for rows that are more one-sided than any list of its own.
    return static_cast<double>(
               std::max<Index>(1, m_highest.end() - std::ranges::lower_bound(m_highest, logRatio - rounding)))
        / static_cast<double>(m_highest.size());
}

double Scan::oneSidednessOf(const Indices &rows) const
{
    return m_splits.oneSidedness(countInFirst(m_splits, rows), std::ssize(rows));
}

Patch Scan::patchOf(Indices rows) const
{
    const bool firstIsRicher =
        countInFirst(m_splits, rows) * m_splits.rows() > std::ssize(rows) * m_splits.rowsInFirst();
    const double pValue = pValueOf(oneSidednessOf(rows));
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

/// For each row, the best of the lists that it heads, if that passes. The others' patches have no rows.
std::vector<Patch> Scan::passingLists(double level) const
{
    std::vector<Patch> around(m_splits.rows());
    for (const ListTest *test : {&m_amongNearest, &m_amongNeighbours, &m_amongClumps}) {
        for (Index list = 0; list < m_splits.rows(); ++list) {
            const double pValue = pValueOf(std::log(test->ratio(list)));
            if (pValue > level)
                continue;
            if (Patch &best = around[test->headOf(list)]; pValue <= best.pValue)
                best = {test->rowsOf(list), test->imbalance(list) > 0 ? Side::Source : Side::Target, pValue};
        }
    }
    // Copies of a row all have one list, which may not have room for them.
    for (Index row = 0; row < m_splits.rows(); ++row) {
        if (const Index head = m_amongNeighbours.headOf(row); head != row && !around[head].rows.empty())
            around[head].rows.push_back(row);
    }
    return around;
}

/// Lists that pass become one patch if they lean the same way and one holds the other's head.
std::vector<Patch> Scan::neighbourhoodPatches(double level) const
{
    const std::vector<Patch> around = passingLists(level);
    Indices seeds = rowRange(0, m_splits.rows());
    std::erase_if(seeds, [&](Index row) { return around[row].rows.empty(); });
    std::ranges::stable_sort(seeds, {}, [&](Index row) { return around[row].pValue; });

    std::vector<Patch> patches;
    Indices patchOfRow(m_splits.rows(), -1);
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
    std::vector<bool> taken(m_splits.rows());
    Index rowsLeft = m_splits.rows();
    Index leftInFirst = m_splits.rowsInFirst();
    for (auto &[score, patch] : found) {
        // What is left of a patch that overlaps a better one must be most of it, and pass by itself.
        if (const size_t lost = std::erase_if(patch.rows, [&](Index row) { return taken[row]; }); lost > 0) {
            const Side richer = patch.richer;
            patch = patchOf(std::move(patch.rows));
            if (lost > patch.rows.size() || patch.pValue > level || patch.richer != richer)
                continue;
        }
        // A new topic lowers its side's share of all else. So a later patch must stand out from the rest, or be most of
        // it.
        const Index size = std::ssize(patch.rows);
        const Index inFirst = countInFirst(m_splits, patch.rows);
        if (!kept.empty() && 2 * size <= rowsLeft
            && pValueOf(logLikelihoodRatio(inFirst, size, leftInFirst, rowsLeft)) > level)
            continue;
        for (const Index row : patch.rows)
            taken[row] = true;
        rowsLeft -= size;
        leftInFirst -= inFirst;
        kept.push_back(std::move(patch));
    }
    return kept;
}

} // namespace alignscope
