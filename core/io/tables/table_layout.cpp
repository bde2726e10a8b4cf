#include "core/io/tables/table_layout.h"

#include "core/data/text.h"
#include "core/io/streams/fields.h"
#include "core/io/vectors/label_files.h"
#include "core/io/vectors/text_vectors.h"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <set>
#include <span>

namespace alignscope {
namespace {

using Cells = std::vector<std::string>;

/// Spreadsheets in many countries write a decimal comma, and then separate cells otherwise, or quote them.
std::string withDecimalPoint(std::string cell)
{
    std::replace(cell.begin(), cell.end(), ',', '.');
    return cell;
}

bool isNumber(const std::string &cell)
{
    return !cell.empty() && cellValue(cell);
}

template <typename Item, typename Test>
bool holdsForMost(const std::vector<Item> &items, Test test)
{
    return 2 * std::count_if(items.begin(), items.end(), test) > std::ssize(items);
}

bool isBracketed(std::string_view cell)
{
    return cell.size() > 1
        && ((cell.front() == '[' && cell.back() == ']') || (cell.front() == '{' && cell.back() == '}')
            || (cell.front() == '(' && cell.back() == ')'));
}

Cells itemsOf(std::string list)
{
    if (isBracketed(list))
        list = list.substr(1, list.size() - 2);
    std::replace(list.begin(), list.end(), ',', ' ');
    std::vector<std::string_view> items;
    splitAtBlanks(list, items);
    return {items.begin(), items.end()};
}

/// Without brackets only the last cell can be a list, and its points tell it from a number with a decimal comma.
std::optional<Index> listIn(const Cells &cells)
{
    for (Index i = std::ssize(cells) - 1; i >= 0; --i) {
        const bool last = i > 0 && i + 1 == std::ssize(cells);
        if (!isBracketed(cells[i]) && (!last || std::count(cells[i].begin(), cells[i].end(), '.') < 2))
            continue;
        const Cells items = itemsOf(cells[i]);
        if (items.size() > 1 && std::all_of(items.begin(), items.end(), isNumber))
            return i;
    }
    return std::nullopt;
}

struct Run
{
    Index first = 0;
    Index count = 0;
};

/// The last of the longest runs of places where the test holds.
Run longestRun(Index places, const std::function<bool(Index)> &test)
{
    Run longest;
    for (Run run; run.first + run.count < places;) {
        run = test(run.first + run.count) ? Run{run.first, run.count + 1} : Run{run.first + run.count + 1, 0};
        longest = run.count >= longest.count ? run : longest;
    }
    return longest;
}

Run numbersIn(const Cells &cells)
{
    return longestRun(std::ssize(cells), [&](Index i) { return isNumber(cells[i]); });
}

/// Whether the cells count up, as in the header that pandas gives unnamed columns.
bool countFrom(int start, std::span<const std::string> cells)
{
    return cells.size() > 1 && std::all_of(cells.begin(), cells.end(), [next = start](const std::string &cell) mutable {
               return cellValue(cell) == static_cast<float>(next++);
           });
}

bool isNumbered(const std::string &name)
{
    return !name.empty() && parseCount(name.substr(name.size() - 1));
}

Cells columnOf(const std::vector<Cells> &rows, Index column)
{
    Cells cells;
    for (const Cells &row : rows)
        cells.push_back(withDecimalPoint(row[column]));
    return cells;
}

bool holdsNumbers(const Cells &column)
{
    return holdsForMost(column, isNumber);
}

/// Numbers, and not all whole, as an index or a count would be.
bool holdsMeasures(Cells column)
{
    std::erase_if(column,
                  [most = holdsNumbers(column)](const std::string &cell) { return most && !parseNumber(cell); });
    return areCoordinates(column);
}

/// The lines that have numbers and the most common number of cells.
std::vector<Cells> wholeRows(const TableLayout &layout, std::span<const std::string> lines)
{
    std::vector<Cells> rows;
    Indices sizes;
    for (const std::string &line : lines) {
        if (Cells cells = layout.cellsOf(line); numbersIn(cells).count > 0) {
            sizes.push_back(std::ssize(cells));
            rows.push_back(std::move(cells));
        }
    }
    const Index last = sizes.empty() ? 0 : sizes.back();
    const Index common = mostCommon(sizes);
    // In a tie, the odd line is more likely above the rows than among them.
    const Index size = std::count(sizes.begin(), sizes.end(), last) == std::count(sizes.begin(), sizes.end(), common)
        ? std::max(last, common)
        : common;
    std::erase_if(rows, [&](const Cells &cells) { return std::ssize(cells) != size; });
    return rows;
}

/// Whether a whole row that comes first names the columns, though it may hold numbers.
bool isHeader(const Cells &cells, const TableLayout &layout, const Cells &lastRow)
{
    const auto names = std::span(cells).subspan(layout.firstValue, layout.width);
    const bool named = std::any_of(cells.begin(), cells.end(), namesLabels);
    const Index before = std::max<Index>(0, layout.firstValue - 1);
    return countFrom(0, names) || countFrom(0, names.subspan(1))
        || (countFrom(1, names) && (named || layout.width >= 8))
        || 2 * std::count_if(names.begin(), names.end(), cellValue) < layout.width
        || (cells[before].empty() && !lastRow[before].empty());
}

/// Counts the lines above the rows. Returns the header, with a name for each column, or nothing.
Cells passTitles(TableLayout &layout, const std::vector<std::string> &lines, const Cells &lastRow)
{
    Cells header;
    for (const std::string &line : lines) {
        // NumPy writes a header as a comment.
        Cells cells =
            TableLayout{layout.separator}.cellsOf(std::string_view(line).substr(line.starts_with("# ") ? 2 : 0));
        const bool hasList = layout.listColumn && listIn(cells);
        const bool wordy = numbersIn(cells).count == 0 && !hasList;
        const bool shape =
            cells.size() == 2 && layout.columns > 2 && parseCount(cells[0]) && parseCount(cells[1]) == layout.width;
        if (layout.listColumn && *layout.listColumn < std::ssize(cells))
            cells.insert(cells.begin() + *layout.listColumn, layout.width - 1, "");
        // R leaves out the cell above the labels.
        if (std::ssize(cells) + 1 == layout.columns && (wordy || countFrom(0, cells)))
            cells.insert(line.ends_with(layout.separator) && layout.separator != ' ' ? cells.end() : cells.begin(), "");
        const bool whole =
            layout.separator == ' ' ? std::ssize(cells) == layout.columns : std::ssize(cells) >= layout.columns;
        if (!shape && !hasList && whole && (wordy || (header.empty() && isHeader(cells, layout, lastRow))))
            header = cells;
        else if (!shape && (!wordy || (!header.empty() && cells.size() == 1 && !namesLabels(cells[0]))))
            break;
        ++layout.linesAbove;
    }
    return header;
}

/// Takes columns off the ends of the values if the header shows them to be something else.
void leaveOutOtherNumbers(TableLayout &layout, const std::vector<Cells> &rows, const Cells &header)
{
    static const std::set<std::string> others{"",      "id",   "index",     "row",   "rank",
                                              "count", "freq", "frequency", "class", "cluster"};
    const auto first = header.begin() + layout.firstValue;
    const bool numbered = holdsForMost(Cells(first, first + layout.width), isNumbered);
    const auto isOther = [&](Index column) {
        const std::string &name = header[column];
        const bool known = others.contains(foldCase(name)) || namesLabels(name) || name.starts_with("Unnamed: ");
        return layout.width > 1
            && ((known && !holdsMeasures(columnOf(rows, column))) || (numbered && !name.empty() && !isNumbered(name)));
    };
    for (; isOther(layout.firstValue); --layout.width)
        ++layout.firstValue;
    while (isOther(layout.firstValue + layout.width - 1))
        --layout.width;
}

/// Picks the labels from the columns beside the values. They should tell the rows apart; among columns that do, a name
/// such as "word" decides, and then text wins over numbers.
void sortOtherColumns(TableLayout &layout, const std::vector<Cells> &rows, const Cells &header)
{
    std::array<bool, 3> bestMerits{};
    Indices numeric;
    for (Index column = 0; column < std::ssize(rows.front()); ++column) {
        if (column >= layout.firstValue && column < layout.firstValue + layout.width)
            continue;
        const Cells cells = columnOf(rows, column);
        std::set<std::string> distinct(cells.begin(), cells.end());
        distinct.erase("");
        const bool text = !holdsNumbers(cells);
        const bool measured = holdsMeasures(cells);
        if (!text && (column > 0 || measured))
            numeric.push_back(column);
        const std::array merits{2 * distinct.size() > rows.size(), !header.empty() && namesLabels(header[column]),
                                text};
        const bool before = column < layout.firstValue;
        const bool eligible =
            (merits[1] || !measured) && (before ? !distinct.empty() : merits[0] && (merits[1] || text));
        if (eligible && (!layout.labelColumn || merits > bestMerits || (merits == bestMerits && before && text))) {
            layout.labelColumn = column;
            bestMerits = merits;
        }
    }
    for (const Index column : numeric) {
        if (column != layout.labelColumn)
            layout.numbersLeftOut.push_back(header.empty() ? std::to_string(column + 1) : inQuotes(header[column]));
    }
}

/// Word2vec text has no titles, no header of names and no quotes.
bool isDressedAsTable(const std::vector<std::string> &lines, char separator)
{
    const Cells first = TableLayout{separator}.cellsOf(lines.front());
    const Index numbers = numbersIn(first).count;
    const Index width = numbersIn(TableLayout{separator}.cellsOf(lines.back())).count;
    const bool named = numbers == 0 && numbersIn(TableLayout{' '}.cellsOf(lines.front())).count < width
        && !parseCount(lines.front().substr(0, 1));
    return width > 0
        && (named || (numbers > 2 && countFrom(0, std::span(first).last(numbers)))
            || holdsForMost(lines, [](const std::string &line) {
                   return line.starts_with('"') && std::count(line.begin(), line.end(), '"') > 1;
               }));
}

} // namespace

std::optional<float> cellValue(const std::string &cell)
{
    if (const std::optional<float> number = parseNumber(cell))
        return number;
    if (cell.empty() || cell == "NA" || cell == "#N/A" || cell == "#NUM!" || cell == "#DIV/0!")
        return std::numeric_limits<float>::quiet_NaN();
    // A list that was written without quotes falls apart into cells.
    const size_t first = cell.starts_with('[') ? 1 : 0;
    return parseNumber(withDecimalPoint(cell.substr(first, cell.size() - first - (cell.ends_with(']') ? 1 : 0))));
}

Cells TableLayout::cellsOf(std::string_view line) const
{
    std::string spaced(separator == ' ' ? line : "");
    std::replace(spaced.begin(), spaced.end(), '\t', ' ');
    Cells cells = splitCells(separator == ' ' ? spaced : line, separator);
    if (separator == ' ')
        std::erase(cells, "");
    if (listColumn && *listColumn < std::ssize(cells)) {
        const Cells items = itemsOf(cells[*listColumn]);
        cells.insert(cells.erase(cells.begin() + *listColumn), items.begin(), items.end());
    }
    return cells;
}

std::optional<char> tableSeparator(const std::vector<std::string> &lines)
{
    const auto linesWhere = [&](const auto &test) { return std::count_if(lines.begin(), lines.end(), test); };
    const auto withDigits =
        linesWhere([](const std::string &line) { return line.find_first_of("0123456789") != std::string::npos; });
    std::vector<std::string_view> fields;
    const auto plain = linesWhere([&](const std::string &line) {
        splitAtBlanks(line, fields);
        return fields.size() > 1 && parseNumber(fields.back()) && !fields[fields.size() - 2].ends_with(',')
            && !fields[fields.size() - 2].ends_with(';');
    });
    for (const char candidate : {';', '\t', '|', ',', ' '}) {
        const auto lists = linesWhere([&](const std::string &line) {
            const Cells cells = splitCells(line, candidate);
            const std::optional<Index> list = listIn(cells);
            // "route 66,0.5,0.25" has a label with a space.
            return list && (candidate != ' ' || !parseCount(itemsOf(cells[*list]).front()));
        });
        // A label, a tab and then values between blanks are word2vec text.
        if (2 * lists > withDigits && (candidate != '\t' || 2 * plain < lists || isDressedAsTable(lines, ' ')))
            return candidate;
    }

    std::optional<char> separator;
    auto best = plain;
    for (const char candidate : {';', '\t', '|', ','}) {
        const auto count = linesWhere([&](const std::string &line) {
            const Cells cells = splitCells(line, candidate);
            return numbersIn(cells).count > 1 || (cells.size() == 2 && isNumber(cells[1]));
        });
        // Decimal commas alone can look like a table, with one more line for a header of numbers.
        if (count > best + (separator ? 1 : 0)) {
            best = count;
            separator = candidate;
        }
    }
    for (const char blank : {'\t', ' '}) {
        if (!separator && plain > 0 && isDressedAsTable(lines, blank))
            return blank;
    }
    return separator;
}

TableLayout findTableLayout(const std::vector<std::string> &lines, char separator)
{
    TableLayout layout{separator};
    Indices lists;
    Indices lengths;
    Index withoutList = 0;
    for (const std::string &line : lines) {
        const Cells cells = layout.cellsOf(line);
        if (const std::optional<Index> list = listIn(cells)) {
            lists.push_back(*list);
            lengths.push_back(std::ssize(itemsOf(cells[*list])));
        } else if (numbersIn(cells).count > 0) {
            ++withoutList;
        }
    }
    if (std::ssize(lists) > withoutList)
        layout.listColumn = mostCommon(lists);

    std::vector<Cells> rows = wholeRows(layout, lines);
    if (rows.empty())
        return layout;
    layout.columns = std::ssize(rows.front());
    const Run values = layout.listColumn
        ? Run{*layout.listColumn, mostCommon(lengths)}
        : longestRun(layout.columns, [&](Index column) { return holdsNumbers(columnOf(rows, column)); });
    if (values.count == 0 || values.first + values.count > layout.columns)
        return layout;
    layout.firstValue = values.first;
    layout.width = values.count;

    const Cells header = passTitles(layout, lines, rows.back());
    if (std::vector<Cells> below = wholeRows(layout, std::span(lines).subspan(layout.linesAbove));
        !below.empty() && std::ssize(below.front()) == layout.columns)
        rows = std::move(below);
    if (!header.empty() && !layout.listColumn)
        leaveOutOtherNumbers(layout, rows, header);
    if (layout.firstValue == 0 && !layout.listColumn && !holdsMeasures(columnOf(rows, 0))
        && (header.empty() || !isNumbered(header.front()))) {
        ++layout.firstValue;
        --layout.width;
    }
    sortOtherColumns(layout, rows, header);
    layout.columns = std::max(layout.columns, std::ssize(header));
    return layout;
}

} // namespace alignscope
