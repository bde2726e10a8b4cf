#include "core/align/kinds.h"

#include "core/compute/k_means.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/estimate/features.h"

#include <numeric>

namespace alignscope {
namespace {

/// Enough that each kind gets a few, and none lies across two.
constexpr Index fineCells = 80;
/// The search for common kinds grows with the sixth power of this.
constexpr Index mostKinds = 16;
/// Two cells are apart if their distance is this many times the sum of their spreads along it. Two halves of a Gaussian
/// reach 1.3, and two of an even stretch 1.7.
constexpr float apartness = 2.3F;
/// Distances that differ by more than this share are not the same.
constexpr float tolerance = 0.08F;

/// For each cell, the lowest cell that it is joined to.
Indices joinedCells(const Matrix &points, const Matrix &centres, const std::vector<std::int32_t> &cellOfRow)
{
    const Index cells = centres.rows();
    const Matrix products = productABt(points - gather(centres, {cellOfRow.begin(), cellOfRow.end()}), centres);
    Matrix squares = Matrix::Zero(cells, cells);
    Vector counts = Vector::Zero(cells);
    for (Index row = 0; row < points.rows(); ++row) {
        squares.row(cellOfRow[row]) += (products.row(row).array() - products(row, cellOfRow[row])).square().matrix();
        ++counts[cellOfRow[row]];
    }
    // Each is a spread along the line to another cell, times the length of that line.
    const Matrix spreads = (squares.array().colwise() / counts.array().max(1)).sqrt();
    const Matrix distances = squaredDistances(centres, centres);
    Indices root(cells);
    std::iota(root.begin(), root.end(), 0);
    for (Index a = 0; a < cells; ++a) {
        for (Index b = 0; b < a; ++b) {
            if (counts[a] > 0 && counts[b] > 0 && distances(a, b) < apartness * (spreads(a, b) + spreads(b, a))) {
                const auto [low, high] = std::minmax({root[a], root[b]});
                std::ranges::replace(root, high, low);
            }
        }
    }
    return root;
}

/// Grows sets of kinds whose distances agree, and keeps the set that chance is least likely to give.
class CommonKindSearch
{
public:
    CommonKindSearch(const Matrix &source, const Matrix &target)
        : m_source(logDistances(source)), m_target(logDistances(target)),
          m_spread(std::hypot(spreadOfEntries(m_source), spreadOfEntries(m_target)))
    {
    }

    void growFrom(RowPairs set)
    {
        const float scale = difference(set[0], set[1]);
        double squares = 0;
        while (const std::optional<RowPair> next = bestAddition(set, scale)) {
            for (const RowPair &member : set)
                squares += std::pow(difference(member, *next) - scale, 2);
            set.push_back(*next);
            if (const double expected = logExpectedByChance(std::ssize(set), squares); expected < m_least) {
                m_least = expected;
                m_best = set;
            }
        }
    }

    const RowPairs &best() const { return m_best; }

private:
    static Matrix logDistances(const Matrix &centres)
    {
        return (squaredDistances(centres, centres).array() + 1e-12F).log() / 2;
    }

    static double spreadOfEntries(const Matrix &logs)
    {
        Matrix entries(logs.rows() * (logs.rows() - 1) / 2, 1);
        for (Index a = 0, place = 0; a < logs.rows(); ++a) {
            for (Index b = 0; b < a; ++b)
                entries(place++, 0) = logs(a, b);
        }
        return std::sqrt(spreadOf(entries));
    }

    float difference(const RowPair &a, const RowPair &b) const
    {
        return m_target(a.target, b.target) - m_source(a.source, b.source);
    }

    std::optional<RowPair> bestAddition(const RowPairs &set, float scale) const
    {
        std::optional<RowPair> best;
        float least = tolerance;
        for (Index source = 0; source < m_source.rows(); ++source) {
            for (Index target = 0; target < m_target.rows(); ++target) {
                float worst = 0;
                for (auto member = set.begin(); member != set.end() && worst < least; ++member)
                    worst = member->source == source || member->target == target
                        ? least
                        : std::max(worst, std::abs(difference(*member, {source, target}) - scale));
                if (worst < least) {
                    least = worst;
                    best = {source, target};
                }
            }
        }
        return best;
    }

    /// Of the number of sets of that size whose distances would agree as well between unrelated sides.
    double logExpectedByChance(Index size, double squares) const
    {
        const auto members = static_cast<double>(size);
        const double distances = members * (members - 1) / 2 - 1;
        double logSets = 0;
        for (Index member = 0; member < size; ++member)
            logSets += std::log(static_cast<double>((m_source.rows() - member) * (m_target.rows() - member))
                                / static_cast<double>(member + 1));
        return logSets + distances * std::log(std::min(1.0, 1.65 * (std::sqrt(squares / distances) + 1e-3) / m_spread));
    }

    Matrix m_source;
    Matrix m_target;
    double m_spread;
    double m_least = std::log(0.01);
    RowPairs m_best;
};

} // namespace

Kinds kindsOf(const MatrixView &rows, Random &random)
{
    const Matrix all = transformed(rows, principalComponents(leading(rows, 4000), 64, false));
    const MatrixView points = leading(all, 4000);
    const Matrix cells = kMeans(points, std::clamp<Index>(points.rows() / 15, 1, fineCells), random).centres;
    const Indices root = joinedCells(points, cells, nearestCentres(points, cells));
    const std::vector<std::int32_t> cellOfRow = nearestCentres(all, cells);

    Indices sizes(root.size());
    for (const std::int32_t cell : cellOfRow)
        ++sizes[root[cell]];
    Indices order = evenlySpaced(cells.rows(), cells.rows());
    std::ranges::stable_sort(order, std::greater(), [&](Index cell) { return sizes[cell]; });
    // The centre of fewer rows is too uncertain to measure from.
    const Index count = std::min<Index>(mostKinds, std::ranges::count_if(sizes, [](Index size) { return size >= 20; }));
    Kinds kinds{Matrix::Zero(count, all.cols()), RowGroups(all.rows(), noGroup)};
    for (Index row = 0; row < all.rows(); ++row) {
        const Index kind = std::ranges::find(order, root[cellOfRow[row]]) - order.begin();
        if (kind < count) {
            kinds.ofRow[row] = static_cast<std::int32_t>(kind);
            kinds.centres.row(kind) += all.row(row) / static_cast<float>(sizes[order[kind]]);
        }
    }
    return kinds;
}

RowPairs commonKinds(const Matrix &sourceCentres, const Matrix &targetCentres)
{
    if (std::min(sourceCentres.rows(), targetCentres.rows()) < 3)
        return {};
    CommonKindSearch search(sourceCentres, targetCentres);
    const Index targets = targetCentres.rows();
    for (Index first = 0; first < sourceCentres.rows(); ++first) {
        WorkScope::current().checkpoint();
        for (Index second = 0; second < first; ++second) {
            for (Index both = 0; both < targets * targets; ++both) {
                if (both / targets != both % targets)
                    search.growFrom({{first, both / targets}, {second, both % targets}});
            }
        }
    }
    return search.best();
}

} // namespace alignscope
