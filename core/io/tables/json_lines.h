#pragma once

#include "core/io/streams/line_reader.h"
#include "core/io/vectors/row_collector.h"

/// JSON Lines: one object a line, whose keys are the columns.
namespace alignscope {

/// By a file's first lines that are not blank.
bool looksLikeJsonLines(const std::vector<std::string> &lines);

/// chooseColumns() says what `vectorColumn` means. A key that a line lacks is a missing value.
void readJsonLines(LineReader &reader, const std::optional<std::string> &vectorColumn, RowCollector &rows);

} // namespace alignscope
