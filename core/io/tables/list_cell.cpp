#include "core/io/tables/list_cell.h"

#include "core/data/column.h"
#include "core/data/text.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/limits.h"

#include <algorithm>
#include <charconv>

namespace alignscope {
namespace {

bool separatesItems(char byte)
{
    return byte == ',' || byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

/// What stands between the brackets, if it has any.
std::optional<std::string_view> bracketedPart(std::string_view cell)
{
    cell = trimmed(cell);
    for (const std::string_view call : {"array(", "np.array(", "tensor(", "list(", "DenseVector("}) {
        if (const size_t close = cell.rfind(']'); cell.starts_with(call) && cell.ends_with(')') && close < cell.size())
            cell = cell.substr(call.size(), close + 1 - call.size());
    }
    cell.remove_prefix(cell.starts_with("c(") ? 1 : 0);
    const auto isEnclosed = [&](std::string_view pair) {
        return cell.size() > 1 && cell.front() == pair[0] && cell.back() == pair[1];
    };
    if (!isEnclosed("[]") && !isEnclosed("{}") && !isEnclosed("()"))
        return std::nullopt;
    // A model's output for a batch of one keeps a second pair.
    do
        cell = trimmed(cell.substr(1, cell.size() - 2));
    while (isEnclosed("[]"));
    return cell;
}

std::optional<float> itemValue(std::string_view item)
{
    const std::optional<float> number = parseNumber(item);
    return !number && spellsMissing(item) ? std::numeric_limits<float>::quiet_NaN() : number;
}

bool isEllipsis(std::string_view item)
{
    return item == "..." || item == "…";
}

/// The usual list, of nothing but numbers, in one pass.
bool readPlainList(std::string_view items, std::vector<float> &values)
{
    const char *end = items.data() + items.size();
    for (const char *at = items.data();;) {
        at = std::find_if_not(at, end, separatesItems);
        if (at == end)
            return true;
        const auto [next, error] = std::from_chars(at, end, values.emplace_back());
        if (error != std::errc() || (next != end && !separatesItems(*next)))
            return false;
        at = next;
    }
}

/// The 8 of "{1:0.5,3:-1}/8".
std::optional<std::int64_t> sparseWidth(std::string_view cell)
{
    cell = trimmed(cell);
    const size_t close = cell.starts_with('{') && !cell.ends_with('}') ? cell.rfind("}/") : std::string_view::npos;
    return close == std::string_view::npos ? std::nullopt : parseCount(cell.substr(close + 2));
}

/// Its places count from 1.
std::optional<std::string> readSparseList(std::string_view cell, std::int64_t width, std::vector<float> &values)
{
    if (width > limits::dimensions)
        return concat("a sparse vector of ", counted(width, "dimension"), " is beyond the limit of 100,000");
    values.assign(width, 0);
    for (const std::string_view item : listItems(cell.substr(0, cell.rfind('/')))) {
        const size_t colon = std::min(item.find(':'), item.size() - 1);
        const std::int64_t place = parseCount(item.substr(0, colon)).value_or(0);
        const std::optional<float> value = parseNumber(item.substr(colon + 1));
        if (place < 1 || place > width || !value)
            return concat(inQuotes(item), " is no place and value of a sparse vector of ", counted(width, "dimension"));
        values[place - 1] = *value;
    }
    return std::nullopt;
}

} // namespace

bool isBracketedList(std::string_view cell)
{
    return bracketedPart(cell) || sparseWidth(cell);
}

std::ptrdiff_t listLength(std::string_view cell)
{
    const std::optional<std::int64_t> width = sparseWidth(cell);
    return width ? std::min(*width, limits::dimensions + 1) : std::ssize(listItems(cell));
}

std::vector<std::string_view> listItems(std::string_view cell)
{
    const std::string_view all = bracketedPart(cell).value_or(cell);
    std::vector<std::string_view> items;
    for (auto at = all.begin(); (at = std::find_if_not(at, all.end(), separatesItems)) != all.end();) {
        std::string_view item(at, std::find_if(at, all.end(), separatesItems));
        at += std::ssize(item);
        // NumPy 2 prints each number of a Python list as np.float32(0.5).
        if (const size_t open = item.find('('); item.starts_with("np.") && open < item.size() && item.ends_with(')'))
            item = item.substr(open + 1, item.size() - open - 2);
        items.push_back(item);
    }
    return items;
}

bool holdsVector(std::string_view cell)
{
    if (sparseWidth(cell))
        return true;
    const std::vector<std::string_view> items = listItems(cell);
    return items.size() > 1
        && std::all_of(items.begin(), items.end(), [](auto item) { return itemValue(item) || isEllipsis(item); })
        && std::any_of(items.begin(), items.end(), parseNumber);
}

std::optional<std::string> readList(std::string_view cell, std::vector<float> &values)
{
    values.clear();
    if (const std::optional<std::int64_t> width = sparseWidth(cell))
        return readSparseList(cell, *width, values);
    if (spellsMissing(cell) || readPlainList(bracketedPart(cell).value_or(cell), values))
        return std::nullopt;
    values.clear();
    for (const std::string_view item : listItems(cell)) {
        if (isEllipsis(item))
            return "the values were cut to \"...\" when the file was saved, and the rest are lost. Save the table "
                   "again "
                   "from the vectors: with to_parquet, or with each array turned into a list by .tolist()";
        const std::optional<float> value = itemValue(item);
        if (!value)
            return concat(inQuotes(item), " is not a number");
        values.push_back(*value);
    }
    return std::nullopt;
}

TextFrame frameOfList(std::string_view record, std::string_view cell, std::string_view ending, char separator)
{
    cell = trimmed(cell);
    const bool quoted = cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"');
    cell = quoted ? cell.substr(1, cell.size() - 2) : cell;
    if (sparseWidth(cell)) {
        const std::string quote = !quoted && separator == ',' ? "\"" : "";
        return {std::string(record.begin(), cell.begin()) + quote + '[', ",",
                ']' + quote + std::string(cell.end(), record.end()).append(ending)};
    }
    const std::vector<std::string_view> items = listItems(cell);
    if (spellsMissing(cell) || items.empty())
        return {concat(record, ending)};
    std::string between = items.size() > 1 ? std::string(items[0].end(), items[1].begin()) : quoted ? "," : " ";
    // NumPy pads its numbers to one width, and wraps its lines.
    if (between.find_first_not_of(" \t\r\n") == std::string::npos)
        between = " ";
    return {
        {record.begin(), items.front().begin()}, between, std::string(items.back().end(), record.end()).append(ending)};
}

std::optional<float> cellValue(std::string_view cell)
{
    if (const std::optional<float> number = parseNumber(cell))
        return number;
    if (cell.empty() || cell == "NA" || cell == "#N/A" || cell == "#NUM!" || cell == "#DIV/0!")
        return std::numeric_limits<float>::quiet_NaN();
    // A list that was written without quotes falls apart into cells.
    cell.remove_prefix(cell.starts_with('[') ? 1 : 0);
    cell.remove_suffix(cell.ends_with(']') ? 1 : 0);
    // Spreadsheets in many countries write a decimal comma, and then separate cells otherwise, or quote them.
    std::string withPoint(cell);
    std::replace(withPoint.begin(), withPoint.end(), ',', '.');
    return parseNumber(withPoint);
}

} // namespace alignscope
