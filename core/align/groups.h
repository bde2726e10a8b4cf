#pragma once

#include "core/compute/kernel_means.h"
#include "core/data/lexicon.h"
#include "core/data/random.h"
#include "core/data/side.h"

namespace alignscope {

/// For each set, its rows' groups by that column, numbered alike in all. A row without a value has none.
/// Throws Error if a set lacks the column, or if no value is in two sets.
std::vector<RowGroups> groupsAcross(const std::vector<const EmbeddingSet *> &sets, const std::string &column);

/// Couples rows of each group at random. A row is in two couples at most.
RowPairs couplesWithinGroups(const BySide<RowGroups> &groups, Random random);

/// A cell as the name of a group: empty if it is missing, and one spelling for each number, as pandas writes 3 as 3.0
/// in a column that has a gap.
std::string valueOf(const std::string &cell);

/// Throws Error, listing the set's columns, if it has none of that name.
const Column &requireColumn(const EmbeddingSet &set, const std::string &name);

} // namespace alignscope
