#include "core/analysis/compare/families.h"

#include "core/compute/rows.h"

#include <algorithm>
#include <numeric>

namespace alignscope {
namespace {

/// Two rows are kin if a row would have so near a neighbour by chance only this rarely,
constexpr double chanceOfKinship = 0.01;
/// and their distance is at most this share of that to their furthest listed neighbours. With more, looser families
/// would be found, but the rows of a small new topic would count as one.
constexpr double widestKinship = 0.55;
/// Squared distances below this are rounding error.
constexpr float finestSquare = 1e-6F;
/// A size is common if this many one-sided families reach it. With more, a few large families would raise an alarm.
constexpr size_t familiesOfCommonSize = 3;

/// Disjoint sets of rows, each known by its first row.
class Kinship
{
public:
    explicit Kinship(Index rows) : m_parent(rows) { std::iota(m_parent.begin(), m_parent.end(), 0); }

    Index firstOf(Index row)
    {
        while (m_parent[row] != row)
            row = m_parent[row] = m_parent[m_parent[row]];
        return row;
    }
    void unite(Index a, Index b)
    {
        a = firstOf(a);
        b = firstOf(b);
        m_parent[std::max(a, b)] = std::min(a, b);
    }
    /// Unites the rows that have one key, unless it is empty.
    void uniteEqual(const std::function<std::string_view(Index)> &keyOf)
    {
        std::unordered_map<std::string_view, Index> firstWithKey;
        for (Index row = 0; row < std::ssize(m_parent); ++row) {
            if (const std::string_view key = keyOf(row); !key.empty())
                unite(row, firstWithKey.try_emplace(key, row).first->second);
        }
    }

private:
    Indices m_parent;
};

void uniteNearRows(Kinship &kinship, const Neighbours &neighbours)
{
    const Index listed = neighbours.rows.cols();
    if (neighbours.rows.rows() < 2 * listed)
        return;
    const auto squaresAt = [&](Index place) {
        return Eigen::ArrayXf((2 - 2 * neighbours.scores.col(place).array()).max(finestSquare));
    };
    // The rows within a radius grow as its power by the intrinsic dimension. Outer neighbours show that power best,
    // since the inner ones may be kin.
    const Index inner = 3 * listed / 4;
    const Eigen::ArrayXf reach = squaresAt(listed - 1);
    const double growth = std::log(medianOf(reach / squaresAt(inner - 1)))
        / std::log(static_cast<double>(listed) / static_cast<double>(inner));
    const double share =
        std::min(widestKinship * widestKinship, std::pow(chanceOfKinship / static_cast<double>(listed), growth));
    for (Index row = 0; row < neighbours.rows.rows(); ++row) {
        for (Index place = 0; place < listed; ++place) {
            const Index neighbour = neighbours.rows(row, place);
            const float square = std::max(2 - 2 * neighbours.scores(row, place), finestSquare);
            if (square >= share * reach[row])
                break;
            if (square < share * reach[neighbour])
                kinship.unite(row, neighbour);
        }
    }
}

Index commonFamilySize(const std::vector<BySide<Index>> &families)
{
    Indices sizes(familiesOfCommonSize, 1);
    for (const auto &[source, target] : families) {
        if (source == 0 || target == 0)
            sizes.push_back(source + target);
    }
    std::ranges::nth_element(sizes, sizes.begin() + familiesOfCommonSize - 1, std::greater());
    return sizes[familiesOfCommonSize - 1];
}

} // namespace

Indices familyRepresentatives(const Pool &pool, const Neighbours &neighbours, const Column *column)
{
    Kinship kinship(pool.rows());
    kinship.uniteEqual([&](Index row) {
        const auto vector = pool.vectorAt(row);
        return std::string_view(reinterpret_cast<const char *>(vector.data()), vector.size() * sizeof(float));
    });
    uniteNearRows(kinship, neighbours);
    if (column != nullptr)
        kinship.uniteEqual([&](Index row) { return std::string_view(column->text(row)); });

    std::vector<BySide<Index>> families(pool.rows());
    for (Index row = 0; row < pool.rows(); ++row)
        ++families[kinship.firstOf(row)][pool.member(row).side];
    const Index common = commonFamilySize(families);

    // The pool's order is random, so a family's first rows are random ones.
    Indices representatives(pool.rows());
    Indices met(pool.rows());
    Indices latest(pool.rows());
    for (Index row = 0; row < pool.rows(); ++row) {
        const Index family = kinship.firstOf(row);
        const Index toCome = families[family].source + families[family].target - met[family];
        if (met[family] == 0 || (met[family] % common == 0 && toCome >= common))
            latest[family] = row;
        ++met[family];
        representatives[row] = latest[family];
    }
    return representatives;
}

} // namespace alignscope
