#include "core/analysis/layout/repulsion.h"

#include "core/compute/scheduler.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace alignscope {
namespace {

constexpr Index leafPoints = 8;
constexpr size_t leavesInGroup = 4;
constexpr Index callsBetweenSorts = 4;
/// A cell is far if its diagonal is less than this times its distance.
constexpr float openingRatio = 0.8F;
/// The kernel is nearly flat within this squared distance, so a smaller cell is never opened. That also keeps a heap of
/// equal rows from costing its square.
constexpr float flatSquare = 0.02F;

} // namespace

/// What acts on one group of points.
struct Repulsion::Masses
{
    std::vector<float> x;
    std::vector<float> y;
    std::vector<float> mass;
    size_t count = 0;

    void add(const Eigen::Array2f &at, float weight)
    {
        if (count == x.size()) {
            for (std::vector<float> *values : {&x, &y, &mass})
                values->resize(2 * count + 512);
        }
        x[count] = at.x();
        y[count] = at.y();
        mass[count++] = weight;
    }

    /// The force, and then the sum of q. `count` must be a multiple of 4.
    Eigen::Array3f actOn(const Eigen::Array2f &at) const
    {
        using Four = Eigen::Array4f;
        Four forceX = Four::Zero();
        Four forceY = Four::Zero();
        Four total = Four::Zero();
        for (size_t i = 0; i < count; i += 4) {
            const Four across = at.x() - Four::Map(&x[i]);
            const Four up = at.y() - Four::Map(&y[i]);
            const Four q = Four::Ones() / (1 + across.square() + up.square());
            const Four weighted = Four::Map(&mass[i]) * q;
            total += weighted;
            forceX += weighted * q * across;
            forceY += weighted * q * up;
        }
        return {forceX.sum(), forceY.sum(), total.sum()};
    }
};

void Repulsion::split(size_t index, bool sorts)
{
    Cell &cell = m_cells[index];
    const auto first = m_points.begin() + cell.first;
    const auto end = first + cell.count;
    const bool isLeaf = 2 * index >= m_cells.size();
    if (sorts || isLeaf) {
        cell.low = cell.high = first->at;
        Eigen::Array2f total = Eigen::Array2f::Zero();
        for (auto point = first; point != end; ++point) {
            cell.low = cell.low.min(point->at);
            cell.high = cell.high.max(point->at);
            total += point->at;
        }
        cell.centre = total / static_cast<float>(cell.count);
    }
    if (!isLeaf) {
        Cell &left = m_cells[2 * index];
        Cell &right = m_cells[2 * index + 1];
        left.first = cell.first;
        left.count = cell.count / 2;
        right.first = left.first + left.count;
        right.count = cell.count - left.count;
        if (sorts) {
            const int axis = cell.high.x() - cell.low.x() > cell.high.y() - cell.low.y() ? 0 : 1;
            std::nth_element(first, first + left.count, end,
                             [axis](const Point &a, const Point &b) { return a.at[axis] < b.at[axis]; });
        }
        split(2 * index, sorts);
        split(2 * index + 1, sorts);
        cell.low = left.low.min(right.low);
        cell.high = left.high.max(right.high);
        cell.centre = left.centre
            + (right.centre - left.centre) * static_cast<float>(right.count) / static_cast<float>(cell.count);
    }
    cell.squaredDiagonal = (cell.high - cell.low).square().sum();
}

void Repulsion::collect(size_t index, const Cell &around, Masses &masses) const
{
    const Cell &cell = m_cells[index];
    const float square = (around.low - cell.centre).max(cell.centre - around.high).max(0).square().sum();
    if (cell.squaredDiagonal < openingRatio * openingRatio * (square + flatSquare)) {
        masses.add(cell.centre, static_cast<float>(cell.count));
    } else if (2 * index >= m_cells.size()) {
        for (std::int32_t i = cell.first; i < cell.first + cell.count; ++i)
            masses.add(m_points[i].at, 1);
    } else {
        collect(2 * index, around, masses);
        collect(2 * index + 1, around, masses);
    }
}

double Repulsion::sum(const Matrix &points, Matrix &forces)
{
    const Index count = points.rows();
    const size_t leaves = std::bit_ceil(static_cast<size_t>(blockCount(count, leafPoints)));
    if (m_points.empty()) {
        for (Index row = 0; row < count; ++row)
            m_points.push_back({Eigen::Array2f::Zero(), row});
        m_cells.resize(2 * leaves);
        m_cells[1].count = static_cast<std::int32_t>(count);
    }
    for (Point &point : m_points)
        point.at = points.row(point.row).transpose();
    split(1, m_calls++ % callsBetweenSorts == 0);

    forces.resize(count, 2);
    const auto groups = static_cast<Index>(std::max<size_t>(leaves / leavesInGroup, 1));
    std::vector<double> totals(groups);
    parallelRows(groups, 32, [&](Index first, Index size) {
        Masses masses;
        for (Index group = first; group < first + size; ++group) {
            const Cell &cell = m_cells[groups + group];
            masses.count = 0;
            collect(1, cell, masses);
            while (masses.count % 4 != 0)
                masses.add(cell.centre, 0);
            for (std::int32_t i = cell.first; i < cell.first + cell.count; ++i) {
                const Eigen::Array3f sums = masses.actOn(m_points[i].at);
                forces.row(m_points[i].row) << sums.x(), sums.y();
                // Each point has met itself.
                totals[group] += sums.z() - 1;
            }
        }
    });
    return std::accumulate(totals.begin(), totals.end(), 0.0);
}

} // namespace alignscope
