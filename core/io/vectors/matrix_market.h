#pragma once

#include "core/io/streams/line_reader.h"
#include "core/io/vectors/row_collector.h"

/// Matrix Market's .mtx, as Cell Ranger, SciPy and R write it.
namespace alignscope {

bool looksLikeMatrixMarket(std::string_view head);

/// Where a file such as "barcodes.tsv" would be for that matrix, packed or not, the likeliest first.
std::vector<Path> besideMatrixMarket(const Path &matrix, const std::string &name);

/// The matrix is turned if there is one of the `labels` for each of its columns, as 10x has a column for each cell.
void readMatrixMarket(LineReader &reader, std::optional<Index> labels, RowCollector &rows);

} // namespace alignscope
