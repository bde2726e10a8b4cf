#pragma once

#include "core/analysis/drift.h"
#include "core/join/join.h"
#include "core/retrieve/translations.h"

/// Studies of several parts of a join at once.
namespace alignscope {

/// A part's rows in the shared space.
struct PlacedPart
{
    /// Only the first `mostRows`. Throws Error for an unknown part, or for a set of another width.
    PlacedPart(const JoinResult &joined, std::string partName, EmbeddingSetPtr rows,
               Index mostRows = std::numeric_limits<Index>::max());

    std::string name;
    EmbeddingSetPtr set;
    Matrix directions; ///< Of length 1.
    double trust = 0; ///< As Verdict::trust().
};

using PlacedParts = std::vector<PlacedPart>;

/// For each part, the best match of each of these rows of `parts[own]`. In its own part a row is its own match.
std::vector<std::vector<Translation>> matchesInAllParts(const PlacedParts &parts, size_t own, const Indices &rows,
                                                        Retrieval rule);

/// A column for each part, with the matches of the first part's first `rows`, and their mean `confidence`: the share of
/// them that should be right. Reports progress to the WorkScope.
Table wideDictionary(const PlacedParts &parts, Index rows, Retrieval rule);

/// Where a label is in one part.
struct Waypoint
{
    std::optional<Index> row; ///< Empty if the part lacks the label.
    double step = NAN; ///< 1 − cosine, from the last part before it that has the label.
    Indices neighbours = {}; ///< In its own part.
};

/// Through the parts in their order, one Waypoint for each.
using LabelPath = std::vector<Waypoint>;

/// Of each of these rows' labels, which are of `parts[own]`.
std::vector<LabelPath> pathsOf(const PlacedParts &parts, size_t own, const Indices &rows, Index neighbours);

/// Of the labels of a ranking from the first part to the last. If that did without the map, the parts lose it too.
std::vector<LabelPath> pathsOfRanking(PlacedParts &parts, const DriftRanking &ranking, Index neighbours);

/// The columns `label`, `distance` from the first part to the last, `length` of the whole path, and for each part
/// `step_NAME` and `neighbours_NAME`.
Table pathsTable(const PlacedParts &parts, const DriftRanking &ranking, const std::vector<LabelPath> &paths);

/// Between commas.
std::string neighboursText(const PlacedPart &part, const Waypoint &point);

} // namespace alignscope
