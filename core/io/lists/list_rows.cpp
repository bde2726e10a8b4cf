#include "core/io/lists/list_rows.h"

#include "core/data/text.h"
#include "core/io/streams/archive.h"
#include "core/io/streams/csv.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/foreign_files.h"
#include "core/io/streams/table.h"

#include <algorithm>
#include <set>

namespace alignscope {
namespace {

using Cells = std::vector<std::string>;

/// Quotes mean something between blanks only where a line starts and ends with one, as R writes it.
Cells cellsAtBlanks(std::string_view line)
{
    Cells cells = splitCells(line.starts_with('"') && line.ends_with('"') ? line : "", ' ');
    std::erase(cells, "");
    if (cells.size() > 1)
        return cells;
    std::vector<std::string_view> fields;
    splitAtBlanks(line, fields);
    return {fields.begin(), fields.end()};
}

Cells cellsAround(std::string_view line, std::string_view sign)
{
    Cells cells;
    while (!trimmed(line).empty()) {
        const size_t end = std::min(line.find(sign), line.size());
        cells.emplace_back(trimmed(line.substr(0, end)));
        line.remove_prefix(std::min(end + sign.size(), line.size()));
    }
    return cells;
}

/// The rows that are not blank. " " stands for any run of blanks.
ListRows split(const std::vector<std::string> &lines, std::string_view separator)
{
    ListRows rows;
    for (size_t i = 0; i < lines.size(); ++i) {
        ListRow row{static_cast<std::int64_t>(i) + 1, {}};
        if (separator == " ") {
            row.cells = cellsAtBlanks(lines[i]);
        } else if (separator.size() > 1) {
            row.cells = cellsAround(lines[i], separator);
        } else {
            row.cells = splitCells(lines[i], separator.front());
            std::transform(row.cells.begin(), row.cells.end(), row.cells.begin(), withoutFormulaGuard);
        }
        if (!row.cells.empty())
            rows.push_back(std::move(row));
    }
    return rows;
}

/// The line under the header of a Markdown table.
bool isTableRule(std::string_view line)
{
    return line.find_first_not_of("|-: \t") == std::string_view::npos && line.find('|') != std::string_view::npos
        && line.find("--") != std::string_view::npos;
}

std::vector<std::string> readLines(const Path &path, const std::string &encoding)
{
    InputFile file = openUnpacked(path);
    refusePickle(file);
    LineReader reader(file, encoding);
    std::vector<std::string> lines;
    for (LineReader::Line line; reader.next(line);) {
        if (!isValidUtf8(line.text) || line.text.find('\0') != std::string_view::npos)
            throw lineError(path, line.number, "not valid UTF-8 text; name the file's encoding with --encoding");
        lines.emplace_back(isTableRule(line.text) ? "" : line.text);
    }
    return lines;
}

/// What follows the number or bullet of a list's item, if the line is one.
std::optional<std::string_view> listItem(std::string_view line)
{
    static const std::set<std::string_view> bullets{"-", "*", "+", "–", "•", "◦", "·", "\uf0b7"}; // The last is Word's.
    line = trimmed(line);
    const size_t end = line.find_first_of(" \t");
    if (end == std::string_view::npos)
        return std::nullopt;
    const std::string_view mark = line.substr(0, end);
    const bool numbered = (mark.ends_with('.') || mark.ends_with(')')) && parseCount(mark.substr(0, end - 1));
    return numbered || bullets.contains(mark) ? std::optional(trimmed(line.substr(end))) : std::nullopt;
}

/// The lines as they are and, first, without their numbers or bullets if most have one. "1. first" may be a pair.
std::vector<std::vector<std::string>> readingsOf(std::vector<std::string> lines)
{
    std::vector<std::vector<std::string>> readings;
    const auto filled =
        std::count_if(lines.begin(), lines.end(), [](const auto &line) { return !trimmed(line).empty(); });
    if (2 * std::count_if(lines.begin(), lines.end(), listItem) > filled) {
        std::transform(lines.begin(), lines.end(), std::back_inserter(readings.emplace_back()),
                       [](const std::string &line) { return std::string(listItem(line).value_or(line)); });
    }
    readings.push_back(std::move(lines));
    return readings;
}

} // namespace

ListRows readListRows(const Path &path, const std::string &encoding, const std::function<ListRows(ListRows)> &tidy,
                      const std::function<bool(const ListRow &)> &whole)
{
    // Blanks also cut "house, Haus" and a title in two, so they must win clearly.
    ListRows rows;
    double most = 0;
    for (const std::vector<std::string> &lines : readingsOf(readLines(path, encoding))) {
        for (const std::string_view separator :
             {"\t", ";", ",", "|||", "|", "->", "=>", "→", "=", " - ", " – ", ": ", "，", " "}) {
            const auto hasIt = [&](const std::string &line) { return line.find(separator) != std::string::npos; };
            if (separator != " " && std::none_of(lines.begin(), lines.end(), hasIt))
                continue;
            ListRows candidate = tidy(split(lines, separator));
            const auto count = static_cast<double>(std::count_if(candidate.begin(), candidate.end(), whole));
            if (const double votes = separator == " " ? count / 1.5 : count; votes > most) {
                most = votes;
                rows = std::move(candidate);
            }
        }
    }
    return rows;
}

std::optional<float> listedNumber(std::string cell)
{
    std::replace(cell.begin(), cell.end(), ',', '.');
    return parseNumber(cell);
}

std::vector<std::string> skippedLines(const Path &path, const ListRows &rows,
                                      const std::function<bool(const ListRow &)> &whole, std::string_view wanted)
{
    std::vector<std::string> skipped;
    for (const ListRow &row : rows) {
        if (!whole(row))
            skipped.push_back(concat("line ", row.line));
    }
    const auto count = std::ssize(skipped);
    if (count == 0)
        return {};
    skipped.resize(std::min<size_t>(count, 5));
    return {concat(path.string(), ": ", counted(count, "line"), " skipped for not having ", wanted, ": ",
                   join(skipped, ", "), count > 5 ? ", …" : "", " (separate phrases with a tab or a comma)")};
}

} // namespace alignscope
