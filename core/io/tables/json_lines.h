#pragma once

#include "core/io/streams/line_reader.h"
#include "core/io/tables/collected_columns.h"

/// JSON Lines: one object a line, whose keys are the columns.
namespace alignscope {

/// By a file's first lines that are not blank.
bool looksLikeJsonLines(const std::vector<std::string> &lines);

/// collectColumns() says what `request` means. A key that a line lacks is a missing value. Comments are passed over.
void readJsonLines(LineReader &reader, const std::optional<ColumnRequest> &request, RowCollector &rows);

} // namespace alignscope
