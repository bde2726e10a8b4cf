#pragma once

#include "core/data/cell.h"
#include "core/io/streams/csv.h"

#include <unordered_set>

/// Tables that need hold no vectors.
namespace alignscope {

/// Only an empty cell without quotes is missing, as PostgreSQL has it, and the \N of its text format.
Cell cellOf(const CsvCell &cell);

/// CSV or its kin with a header, JSON Lines, Parquet or Arrow. A line that starts with one of the `labels` is known to
/// be a row, and not the header. It has one column at least. Throws Error.
std::vector<RawColumn> readColumnTable(InputFile file, const std::string &encoding,
                                       const std::unordered_set<std::string_view> &labels = {});

} // namespace alignscope
