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
    /// The limit is set by these rows.
    explicit WildRows(const MatrixView &rows);
    WildRows(const MatrixView &rows, const Indices &which);

    bool anyFound() const { return std::isfinite(m_limit); }
    bool contains(const Eigen::Ref<const RowVector> &row) const { return anyFound() && distanceOf(row) >= m_limit; }

private:
    double distanceOf(const Eigen::Ref<const RowVector> &row) const;

    RowVector m_centre;
    double m_limit = std::numeric_limits<double>::infinity();
};

} // namespace alignscope
