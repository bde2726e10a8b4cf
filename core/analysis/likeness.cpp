#include "core/analysis/likeness.h"

#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/retrieve/matching.h"

#include <set>

namespace alignscope {
namespace {

constexpr Index likenessNeighbours = 10;

/// A row that stood twice would be its own neighbour.
RowPairs withEachRowOnce(RowPairs pairs)
{
    BySide<std::set<Index>> seen;
    std::erase_if(pairs, [&](const RowPair &pair) {
        return !seen.source.insert(pair.source).second || !seen.target.insert(pair.target).second;
    });
    return pairs;
}

std::vector<std::set<Index>> neighbourSets(const EmbeddingSet &set, const Indices &rows)
{
    const Matrix points = unitRows(centred(gather(set.vectors(), rows)));
    const Neighbours nearest = topK(points, points, likenessNeighbours + 1);
    std::vector<std::set<Index>> sets(rows.size());
    for (Index i = 0; i < points.rows(); ++i) {
        for (const Index neighbour : nearest.rows.row(i)) {
            if (neighbour != i && std::ssize(sets[i]) < likenessNeighbours)
                sets[i].insert(neighbour);
        }
    }
    return sets;
}

} // namespace

std::string Likeness::text() const
{
    return concat("Likeness ", percentText(overlap), ": among ",
                  counted(pairs, ofMatches ? "matched pair" : "true pair"),
                  ", the two rows of a pair have that share of their ", likenessNeighbours,
                  " nearest neighbours in common. Chance gives ", percentText(chance),
                  ofMatches ? ". A map's own matches flatter it." : ".");
}

std::optional<Likeness> likeness(const Problem &problem, const RowPairs &truePairs, const SpaceView &space)
{
    RowPairs all = withEachRowOnce(truePairs);
    const bool ofMatches = all.size() < 100;
    if (ofMatches)
        all = Matching(space.sources, space.targets).mutual();
    if (std::ssize(all) < 3 * likenessNeighbours)
        return {};
    RowPairs pairs;
    for (const Index place : evenlySpaced(std::ssize(all), 1000))
        pairs.push_back(all[place]);

    const auto inSource = neighbourSets(*problem.source, sourceRows(pairs));
    const auto inTarget = neighbourSets(*problem.target, targetRows(pairs));
    double common = 0;
    for (size_t i = 0; i < pairs.size(); ++i) {
        for (const Index neighbour : inSource[i])
            common += inTarget[i].contains(neighbour) ? 1 : 0;
    }
    const auto count = static_cast<double>(pairs.size());
    return Likeness{std::ssize(pairs), ofMatches, common / likenessNeighbours / count,
                    likenessNeighbours / (count - 1)};
}

} // namespace alignscope
