#pragma once

#include "core/io/streams/files.h"

#include <variant>

namespace alignscope {

/// Rows for a spreadsheet or a script.
struct Table
{
    using Cell = std::variant<double, std::string>; ///< NaN is written as an empty cell.

    std::vector<std::string> header;
    std::vector<std::vector<Cell>> rows = {};
};

/// In quotes if it holds the separator, a quote or a line break.
std::string quotedCell(const std::string &text, char separator);

/// UTF-8 with a header. Text that a spreadsheet would take for a formula gets an apostrophe in front.
std::string tableText(const Table &table, char separator);

/// Separated by commas if the extension is .csv, and otherwise by tabs.
void writeTable(const Path &path, const Table &table);

/// With an apostrophe in front if a spreadsheet would take it for a formula.
std::string withFormulaGuard(const std::string &text);
/// Undoes that, so that a table of ours reads back as it was.
std::string withoutFormulaGuard(const std::string &cell);

} // namespace alignscope
