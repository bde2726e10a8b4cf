#include "core/io/streams/table.h"

#include "core/data/text.h"

#include <array>
#include <charconv>
#include <cmath>

namespace alignscope {
namespace {

/// Also true behind apostrophes, so that guarding can always be undone.
bool looksLikeFormula(std::string_view text)
{
    const size_t first = text.find_first_not_of('\'');
    return first != std::string_view::npos && std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

std::string cellText(const Table::Cell &cell, char separator)
{
    if (const auto *number = std::get_if<double>(&cell)) {
        std::array<char, 32> digits{};
        char *end = std::to_chars(digits.begin(), digits.end(), *number, std::chars_format::general, 8).ptr;
        return std::isnan(*number) ? std::string() : std::string(digits.data(), end);
    }
    return quotedCell(withFormulaGuard(std::get<std::string>(cell)), separator);
}

} // namespace

std::string quotedCell(const std::string &text, char separator)
{
    if (text.find_first_of(concat(separator, "\"\r\n")) == std::string::npos)
        return text;
    std::string quoted = "\"";
    for (const char character : text)
        quoted.append(character == '"' ? 2 : 1, character);
    return quoted + '"';
}

std::string tableText(const Table &table, char separator)
{
    std::string text;
    const auto addRow = [&](const auto &cells) {
        for (size_t i = 0; i < cells.size(); ++i)
            text.append(cellText(cells[i], separator)).push_back(i + 1 < cells.size() ? separator : '\n');
    };
    addRow(table.header);
    for (const auto &row : table.rows)
        addRow(row);
    return text;
}

void writeTable(const Path &path, const Table &table)
{
    writeFile(path, tableText(table, extensionOf(path) == ".csv" ? ',' : '\t'));
}

std::string withFormulaGuard(const std::string &text)
{
    return looksLikeFormula(text) ? '\'' + text : text;
}

std::string withoutFormulaGuard(const std::string &cell)
{
    return cell.starts_with('\'') && looksLikeFormula(cell) ? cell.substr(1) : cell;
}

} // namespace alignscope
