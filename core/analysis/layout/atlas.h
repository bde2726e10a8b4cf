#pragma once

#include "core/analysis/layout/regions.h"
#include "core/io/streams/table.h"

#include <memory>

namespace alignscope {

/// A layout of both sides under one map, with its named regions.
struct Atlas
{
    Layout layout;
    std::vector<Partition> levels; ///< Coarse, medium and fine.
    /// The share of a row's ten nearest in the shared space that are of the other side, averaged over a sample of each
    /// side. It is 0.5 if the sides cannot be told apart, and 0 if they keep to themselves.
    double mixing = 0;
};
using AtlasPtr = std::shared_ptr<const Atlas>;

/// Does all of it. `space` holds all rows of both sets, as searchSpace() gives them. `column` names the regions; by
/// default it is namingColumn(), and if it is empty the labels do. Reports progress to the WorkScope. Throws Error if
/// neither side has that column.
Atlas makeAtlas(const EmbeddingSet &source, const EmbeddingSet &target, const SpaceView &space,
                const LayoutSettings &settings = {}, const std::optional<std::string> &column = {});

/// The same for a layout that is there already.
Atlas atlasOf(Layout layout, const EmbeddingSet &source, const EmbeddingSet &target, const SpaceView &space,
              const std::string &column, std::uint64_t seed = 0);

/// The target's own regions, for a picture in which the source has no lasting place yet. Its source has no rows.
Atlas atlasOfTarget(Matrix targetAlone, const EmbeddingSet &source, const EmbeddingSet &target,
                    const std::string &column, std::uint64_t seed = 0);

/// The columns `side`, `label`, `x`, `y` and `region`, with the regions of that level. There is a row for each one of
/// the two files, in their order; one that took no part has only its side and label.
Table atlasTable(const Atlas &atlas, const EmbeddingSet &source, const EmbeddingSet &target, size_t level = 0);

} // namespace alignscope
