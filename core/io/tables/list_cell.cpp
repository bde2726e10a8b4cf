#include "core/io/tables/list_cell.h"

#include "core/data/column.h"
#include "core/data/text.h"
#include "core/io/streams/fields.h"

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

} // namespace

bool isBracketedList(std::string_view cell)
{
    return bracketedPart(cell).has_value();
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
    const std::vector<std::string_view> items = listItems(cell);
    return items.size() > 1
        && std::all_of(items.begin(), items.end(), [](auto item) { return itemValue(item) || isEllipsis(item); })
        && std::any_of(items.begin(), items.end(), parseNumber);
}

std::optional<std::string> readList(std::string_view cell, std::vector<float> &values)
{
    values.clear();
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

TextFrame frameOfList(std::string_view record, std::string_view cell, std::string_view ending)
{
    cell = trimmed(cell);
    const bool quoted = cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"');
    cell = quoted ? cell.substr(1, cell.size() - 2) : cell;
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

} // namespace alignscope
