#include "core/analysis/layout/regions.h"

#include "core/analysis/describing_column.h"
#include "core/compute/k_means.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/text.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace alignscope {
namespace {

using GroupOfRow = BySide<std::vector<std::int32_t>>;

BySide<MatrixView> rowsIn(const SpaceView &space)
{
    return {space.sources, space.targets};
}

struct GroupMeans
{
    Matrix means;
    Vector counts;
};

GroupMeans groupMeans(const BySide<MatrixView> &rows, const GroupOfRow &groupOfRow, Index groups)
{
    GroupMeans result{Matrix::Zero(groups, rows.source.cols()), Vector::Zero(groups)};
    for (const Side side : bothSides) {
        for (Index row = 0; row < rows[side].rows(); ++row) {
            result.means.row(groupOfRow[side][row]) += rows[side].row(row);
            result.counts[groupOfRow[side][row]] += 1;
        }
    }
    result.means.array().colwise() /= result.counts.array().max(1);
    return result;
}

/// Centred, and scaled so that the rows' mean square is 1.
Matrix standardisedCells(const Matrix &means)
{
    const Matrix offsets = centred(means);
    return offsets / std::max(offsets.norm() / std::sqrt(static_cast<float>(means.rows())), 1e-12F);
}

/// Ward's agglomerative clustering of weighted points.
class WardMerger
{
public:
    WardMerger(Matrix points, Vector weights)
        : m_points(std::move(points)), m_weights(std::move(weights)), m_groupOfPoint(m_points.rows()),
          m_costs(m_points.rows(), m_points.rows())
    {
        std::iota(m_groupOfPoint.begin(), m_groupOfPoint.end(), 0);
        for (Index group = 0; group < m_points.rows(); ++group)
            updateCosts(group);
    }

    /// Returns each point's group, by the number of one of its points.
    const std::vector<std::int32_t> &mergeDownTo(Index groups)
    {
        while ((m_weights.array() > 0).count() > groups) {
            Index kept = 0;
            Index gone = 0;
            m_costs.minCoeff(&kept, &gone);
            m_weights[kept] += m_weights[gone];
            m_points.row(kept) += (m_points.row(gone) - m_points.row(kept)) * m_weights[gone] / m_weights[kept];
            m_weights[gone] = 0;
            std::ranges::replace(m_groupOfPoint, static_cast<std::int32_t>(gone), static_cast<std::int32_t>(kept));
            updateCosts(kept);
            updateCosts(gone);
        }
        return m_groupOfPoint;
    }

private:
    void updateCosts(Index a)
    {
        for (Index b = 0; b < m_points.rows(); ++b) {
            const float both = m_weights[a] * m_weights[b];
            m_costs(a, b) = m_costs(b, a) = a == b || both == 0
                ? std::numeric_limits<float>::max()
                : both / (m_weights[a] + m_weights[b]) * (m_points.row(a) - m_points.row(b)).squaredNorm();
        }
    }

    Matrix m_points;
    Vector m_weights;
    std::vector<std::int32_t> m_groupOfPoint;
    Matrix m_costs;
};

Partition partitionOf(const Layout &layout, const GroupOfRow &cellOfRow, const Vector &rowsOfCell,
                      const std::vector<std::int32_t> &groupOfCell)
{
    Vector sizes = Vector::Zero(rowsOfCell.size());
    for (Index cell = 0; cell < rowsOfCell.size(); ++cell)
        sizes[groupOfCell[cell]] += rowsOfCell[cell];
    Indices bySize(sizes.size());
    std::iota(bySize.begin(), bySize.end(), 0);
    std::ranges::stable_sort(bySize, std::greater(), [&](Index group) { return sizes[group]; });
    std::vector<std::int32_t> regionOfGroup(sizes.size());
    for (size_t place = 0; place < bySize.size(); ++place)
        regionOfGroup[bySize[place]] = static_cast<std::int32_t>(place);

    Partition partition{std::vector<Region>((sizes.array() > 0).count()), cellOfRow};
    for (const Side side : bothSides) {
        for (std::int32_t &region : partition.regionOfRow[side]) {
            region = regionOfGroup[groupOfCell[region]];
            ++partition.regions[region].rows[side];
        }
    }
    const Matrix middles =
        groupMeans({layout.source, layout.target}, partition.regionOfRow, std::ssize(partition.regions)).means;
    std::vector<float> nearest(partition.regions.size(), std::numeric_limits<float>::max());
    for (const Side side : bothSides) {
        for (Index row = 0; row < layout[side].rows(); ++row) {
            const std::int32_t region = partition.regionOfRow[side][row];
            if (const float square = (layout[side].row(row) - middles.row(region)).squaredNorm();
                square < nearest[region]) {
                nearest[region] = square;
                partition.regions[region].centre = layout[side].row(row);
            }
        }
    }
    return partition;
}

/// At most about 24 characters, on one line.
std::string shortName(std::string_view bytes)
{
    constexpr size_t longest = 24;
    std::string text(bytes.substr(0, 8 * longest));
    std::ranges::replace_if(text, [](char byte) { return byte == '\n' || byte == '\r' || byte == '\t'; }, ' ');
    text = displayText(trimmed(text));
    size_t characters = 0;
    for (size_t i = 0; i < text.size(); ++i) {
        const bool continues = (static_cast<unsigned char>(text[i]) & 0xc0U) == 0x80U;
        if (!continues && ++characters > longest)
            return text.substr(0, i) + "…";
    }
    return text;
}

/// The commonest value, with the next if it is nearly as common. Measurements get their range.
std::string commonValues(const Grouping &values, const Indices &rows)
{
    Indices counts(values.names.size());
    for (const Index row : rows)
        ++counts[values.groupOfRow[row]];
    const auto first = std::ranges::max_element(counts);
    const Index most = std::exchange(*first, 0);
    const auto second = std::ranges::max_element(counts);
    return shortName(values.names[first - counts.begin()])
        + (2 * *second > most ? ", " + shortName(values.names[second - counts.begin()]) : "");
}

std::string typicalLabels(const EmbeddingSet &set, const MatrixView &vectors, const RowVector &mean,
                          const Indices &rows)
{
    // Ten times the rank by frequency costs as much as a cosine that is lower by 0.14. The very commonest
    // words are articles and their like, which name no topic, so the cost is least at rank 400.
    const float rarityCost = set.holdsWords() ? 0.06F : 0;
    const RowVector direction = mean.normalized();
    std::vector<std::pair<float, Index>> ranked;
    for (const Index row : rows)
        ranked.emplace_back(
            rarityCost * std::abs(std::log(static_cast<float>(row + 1) / 400)) - vectors.row(row).dot(direction), row);
    const auto end = ranked.begin() + std::min<Index>(10, std::ssize(ranked));
    std::partial_sort(ranked.begin(), end, ranked.end());
    std::vector<std::string> labels;
    for (auto entry = ranked.begin(); entry != end && labels.size() < (set.holdsWords() ? 2 : 1); ++entry) {
        const std::string label = shortName(set.labels()[entry->second]);
        // A plural or another spelling of the first says nothing new.
        if (labels.empty() || foldCase(label).substr(0, 5) != foldCase(labels.front()).substr(0, 5))
            labels.push_back(label);
    }
    return join(labels, ", ");
}

} // namespace

std::vector<std::string> Partition::titles() const
{
    std::vector<std::string> all;
    std::map<std::string, int> uses;
    for (const Region &region : regions) {
        const auto &[source, target] = region.names;
        std::string name = concat(source, source.empty() || target.empty() ? "" : " · ", target);
        if (source == target)
            name = source.empty() ? "unnamed" : source;
        std::string title = name;
        while (uses[title]++ > 0)
            title = concat(name, " (", uses[name], ')');
        all.push_back(title);
    }
    return all;
}

std::vector<Partition> findRegions(const Layout &layout, const SpaceView &space, std::uint64_t seed)
{
    const Index rows = layout.source.rows() + layout.target.rows();
    const Index coarse = std::clamp<Index>(std::lround(std::sqrt(rows) / 7), std::min<Index>(2, 1 + rows / 10), 20);
    const Index fine = std::clamp(rows / 20, coarse, 16 * coarse);
    Matrix points(rows, 2);
    points << layout.source, layout.target;
    Random random(seed);
    const Matrix centres = kMeans(points, fine, random, onSampleFor(fine)).centres;
    const GroupOfRow cellOfRow{nearestCentres(layout.source, centres), nearestCentres(layout.target, centres)};

    const auto [means, counts] = groupMeans(rowsIn(space), cellOfRow, centres.rows());
    // The plane counts for more, so that a region stays in one piece.
    Matrix features(centres.rows(), 2 + means.cols());
    features << 2 * standardisedCells(centres), standardisedCells(means);
    WardMerger merger(features, counts);
    std::vector<Partition> levels;
    for (const Index count : {fine, static_cast<Index>(std::lround(std::sqrt(coarse * fine))), coarse}) {
        levels.insert(levels.begin(), partitionOf(layout, cellOfRow, counts, merger.mergeDownTo(count)));
        WorkScope::current().checkpoint();
    }
    return levels;
}

std::string namingColumn(const EmbeddingSet &source, const EmbeddingSet &target)
{
    return columnForGroups(usualDescribingColumn(describingColumns(source, target), source, target), source, target);
}

void nameRegions(Partition &partition, const SpaceView &space, const BySide<const EmbeddingSet *> &sets,
                 const std::string &column)
{
    const BySide<MatrixView> vectors = rowsIn(space);
    const Index count = std::ssize(partition.regions);
    const Matrix means = column.empty() ? groupMeans(vectors, partition.regionOfRow, count).means : Matrix();
    for (const Side side : bothSides) {
        const Column *values = column.empty() ? nullptr : sets[side]->column(column);
        const Grouping groups = values != nullptr ? values->grouped(1000) : Grouping();
        std::vector<Indices> rowsOfRegion(count);
        for (Index row = 0; row < vectors[side].rows(); ++row)
            rowsOfRegion[partition.regionOfRow[side][row]].push_back(row);
        parallelFor(count, [&](Index index, int) {
            Region &region = partition.regions[index];
            // As shares of each side, since one may be much the larger.
            const bool isFew =
                5 * region.rows[side] * sets[other(side)]->rows() < region.rows[other(side)] * sets[side]->rows();
            region.names[side] = isFew ? ""
                : column.empty()    ? typicalLabels(*sets[side], vectors[side], means.row(index), rowsOfRegion[index])
                : values != nullptr ? commonValues(groups, rowsOfRegion[index])
                                    : "";
        });
    }
}

std::vector<std::int32_t> ownRegions(const MatrixView &vectors, Index count)
{
    constexpr Index blockRows = 65536;
    const Chain own = intoOwnSpace(vectors);
    Random random(0);
    const Matrix centres =
        kMeans(transformed(gather(vectors, evenlySpaced(vectors.rows(), 5000)), own), count, random, onSampleFor(count))
            .centres;
    std::vector<std::int32_t> groups;
    for (Index first = 0; first < vectors.rows(); first += blockRows) {
        const auto block = vectors.middleRows(first, std::min(blockRows, vectors.rows() - first));
        std::ranges::copy(nearestCentres(transformed(block, own), centres), std::back_inserter(groups));
    }
    return groups;
}

} // namespace alignscope
