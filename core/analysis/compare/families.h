#pragma once

#include "core/analysis/compare/pool.h"

/// Rows that repeat, or nearly so, tend to arrive together. A test that took them for independent draws would cry wolf.
namespace alignscope {

/// For each row, the row that stands for it in the test: a random one of its family.
///
/// A family is rows that are equal, that are far nearer to each other than to their other `neighbours`, or that share a
/// value of `column`, which may be null. Families as large as are common on one side alone count once. A larger one
/// counts several times, so a single clump of new rows is still a change.
Indices familyRepresentatives(const Pool &pool, const Neighbours &neighbours, const Column *column);

} // namespace alignscope
