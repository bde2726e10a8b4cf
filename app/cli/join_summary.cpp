#include "app/cli/inputs.h"
#include "core/data/text.h"
#include "core/io/stored/joined_map_file.h"
#include "core/workflow/join_tables.h"

#include <algorithm>
#include <iomanip>

namespace alignscope::cli {
namespace {

std::string cellText(const Table::Cell &cell, int decimals)
{
    const auto *number = std::get_if<double>(&cell);
    return number == nullptr  ? std::get<std::string>(cell)
        : std::isnan(*number) ? ""
                              : concat(std::fixed, std::setprecision(decimals), *number);
}

Index lettersIn(const std::string &text)
{
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// In columns, with numbers to the right. A note gets a line of its own, unless the part is aligned and it says no
/// more.
std::string columnsText(const Table &table, const std::vector<bool> &showsNote)
{
    const size_t columns = table.header.size() - (showsNote.empty() ? 0 : 1);
    const std::vector<std::string> titles = withTitles({table.header}).header;
    std::vector<std::string> lines(1 + table.rows.size());
    for (size_t column = 0; column < columns; ++column) {
        const std::string &key = table.header[column];
        std::vector<std::string> cells{titles[column]};
        for (const std::vector<Table::Cell> &row : table.rows)
            cells.push_back(cellText(row[column],
                                     key == "rows" || key == "dimensions" || key == "pairs" ? 0
                                         : key == "foscttm" || key == "cycle"               ? 3
                                                                                            : 2));
        const Index width = lettersIn(std::ranges::max(cells, {}, lettersIn));
        const bool isNumber = std::holds_alternative<double>(table.rows.front()[column]);
        for (size_t line = 0; line < lines.size(); ++line) {
            const std::string padding(width - lettersIn(cells[line]), ' ');
            lines[line] += "  " + (isNumber ? padding + cells[line] : cells[line] + padding);
        }
    }
    std::string text = "\n";
    for (size_t line = 0; line < lines.size(); ++line) {
        text += concat("  ", trimmed(lines[line]), '\n');
        if (line > 0 && !showsNote.empty() && showsNote[line - 1])
            text += concat("      ", displayText(std::get<std::string>(table.rows[line - 1].back())), '\n');
    }
    return text;
}

} // namespace

Report describeJoin(const JoinResult &result)
{
    const Verdict &verdict = result.verdict;
    std::string text = concat("Verdict: ", verdict.name(), "\n  ", verdict.reason, '\n',
                              verdict.advice.empty() ? "" : "  " + verdict.advice + '\n');
    std::vector<bool> showsNote;
    showsNote.reserve(result.parts.size());
    for (const PartReport &part : result.parts)
        showsNote.push_back(part.outcome != Verdict::Outcome::Aligned || !part.loneRegions.empty());
    text += columnsText(partsTable(result), showsNote);
    if (!result.links.empty())
        text += columnsText(linksTable(result.links), {});
    return {joinSummary(result), text + '\n' + (result.check ? checkText(*result.check) + '\n' : "")};
}

} // namespace alignscope::cli
