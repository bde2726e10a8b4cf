#pragma once

#include "core/data/embedding_set.h"

/// The one column by which rows are described wherever there is room for only one, such as a cell's type.
namespace alignscope {

/// The names of the columns that tell rows apart on every side that has them, the most telling first: categories whose
/// values both sides share, then other categories, text, and numbers. It looks at every value.
std::vector<std::string> describingColumns(const EmbeddingSet &source, const EmbeddingSet &target);

/// The first of those. Empty if there is none but of numbers, and for words, which describe themselves.
std::string usualDescribingColumn(const std::vector<std::string> &columns, const EmbeddingSet &source,
                                  const EmbeddingSet &target);

/// That column if groups of rows can be named by it, as by categories or ranges of numbers. Otherwise empty.
std::string columnForGroups(const std::string &column, const EmbeddingSet &source, const EmbeddingSet &target);

} // namespace alignscope
