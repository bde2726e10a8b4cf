#pragma once

#include "core/io/streams/line_reader.h"
#include "core/io/vectors/read_options.h"
#include "core/io/vectors/row_collector.h"

namespace alignscope {

/// CSV and its kin, with or without titles, a header, an index column and labels. False, with nothing read, if the
/// text is no such table.
bool readDelimitedVectors(LineReader &reader, const ReadOptions &options, RowCollector &rows);

} // namespace alignscope
