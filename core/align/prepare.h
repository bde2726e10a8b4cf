#pragma once

#include "core/judge/prepared_data.h"
#include "core/model/recipe.h"

namespace alignscope {

/// The rows and the pairs that a recipe learns from. Throws Error for a side that is too wide.
std::shared_ptr<const PreparedData> prepare(const Problem &problem, const Recipe &recipe, std::uint64_t seed,
                                            std::vector<std::string> &warnings);

/// Whether rows that follow each other in the file are alike, as when it is sorted by class, time or name. Its first
/// rows then do not stand for the others. In order of frequency they are hardly more alike than strangers.
bool isSortedByContent(const EmbeddingSet &set);

/// Finds the rows that lie so far beyond all others that they must be errors, such as 9999 for a missing value.
class WildRows
{
public:
    /// From these rows of the set.
    WildRows(const EmbeddingSet &set, const Indices &rows);

    bool contains(Index row) const;

private:
    double distanceOf(Index row) const;

    const EmbeddingSet &m_set;
    RowVector m_centre;
    double m_limit = std::numeric_limits<double>::infinity();
};

} // namespace alignscope
