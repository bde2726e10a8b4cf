#pragma once

#include "core/io/streams/files.h"

#include <functional>
#include <optional>

namespace alignscope {

/// What pair lists and lists of scores share: text that people typed or a spreadsheet saved, cut into cells.
struct ListRow
{
    std::int64_t line = 0;
    std::vector<std::string> cells;
};
using ListRows = std::vector<ListRow>;

/// The rows that are not blank, after `tidy`, under the separator that makes the most of them `whole`. Empty if none
/// is. Throws Error if the file is not valid text.
ListRows readListRows(const Path &path, const std::string &encoding, const std::function<ListRows(ListRows)> &tidy,
                      const std::function<bool(const ListRow &)> &whole);

/// With a decimal point or a decimal comma.
std::optional<float> listedNumber(std::string cell);

/// A warning that names the first few of the rows that are not `whole`, if there are any.
std::vector<std::string> skippedLines(const Path &path, const ListRows &rows,
                                      const std::function<bool(const ListRow &)> &whole, std::string_view wanted);

} // namespace alignscope
