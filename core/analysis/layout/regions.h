#pragma once

#include "core/analysis/layout/layout.h"
#include "core/data/embedding_set.h"

namespace alignscope {

/// A patch of a layout whose rows are alike.
struct Region
{
    Eigen::RowVector2f centre = {0, 0}; ///< The point of one of its rows, near its middle.
    BySide<Index> rows = {};
    /// Each side's typical labels, or its commonest values of a column. Empty for a side that has few rows here. Safe
    /// to print.
    BySide<std::string> names = {};
};

/// All rows of both sides, shared out among regions. The largest comes first, and none is empty.
struct Partition
{
    std::vector<Region> regions;
    BySide<std::vector<std::int32_t>> regionOfRow;

    /// For each region, both sides' names in one. No two are equal.
    std::vector<std::string> titles() const;
};

/// Three partitions, from up to 20 coarse regions to up to 320 fine ones, each within one of the coarser level. The
/// fine ones are k-means cells of the plane, which Ward's method merges by their means in the plane and in the space.
std::vector<Partition> findRegions(const Layout &layout, const SpaceView &space, std::uint64_t seed = 0);

/// The column that names regions unless another is chosen: the first one of categories, if the labels are not words.
/// Empty if there is none.
std::string namingColumn(const EmbeddingSet &source, const EmbeddingSet &target);

/// By that column, on the sides that have it. If its name is empty, by the labels of the rows that lie nearest to each
/// region's mean, with a preference for frequent words.
void nameRegions(Partition &partition, const SpaceView &space, const BySide<const EmbeddingSet *> &sets,
                 const std::string &column);

/// Up to `count` groups of a side's rows by k-means in its own space, so no map has a say in them. Gives each row's
/// group.
std::vector<std::int32_t> ownRegions(const MatrixView &vectors, Index count);

} // namespace alignscope
