#pragma once

#include "core/data/embedding_set.h"

#include <QStringList>

/// The window knows a column by its name as plainText() shows it.
namespace alignscope {

/// In the file's order. The labels count as a column too if they repeat, as classes do.
QStringList columnNames(const EmbeddingSet &set);
/// Null if there is none. For the labels of a large set the first call takes long, so make it in a job.
const Column *columnShownAs(const EmbeddingSet &set, const QString &name);

/// A line "name: value" for each of the first `mostColumns` columns that has a value in that row, cut to a length.
QStringList describeRow(const EmbeddingSet &set, Index row, qsizetype mostColumns);

} // namespace alignscope
