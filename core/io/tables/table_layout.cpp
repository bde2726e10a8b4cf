#include "core/io/tables/table_layout.h"

#include "core/data/text.h"
#include "core/io/streams/csv.h"
#include "core/io/streams/fields.h"
#include "core/io/tables/column_names.h"
#include "core/io/tables/list_cell.h"
#include "core/io/vectors/text_vectors.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

namespace alignscope {
namespace {

using Cells = std::vector<std::string>;

/// The last of the longest runs of places where the test holds.
template <typename Test>
ColumnRange longestRun(Index places, Test test)
{
    ColumnRange longest;
    for (ColumnRange run; run.first + run.count < places;) {
        run = test(run.first + run.count) ? ColumnRange{run.first, run.count + 1}
                                          : ColumnRange{run.first + run.count + 1, 0};
        longest = run.count >= longest.count ? run : longest;
    }
    return longest;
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

Cells cellsOf(std::string_view record, char separator)
{
    Cells cells = splitCells(record, separator);
    if (separator == ' ')
        std::erase(cells, "");
    return cells;
}

/// NumPy writes a header as a comment.
Cells titleCellsOf(std::string_view record, char separator)
{
    return cellsOf(record.substr(record.starts_with("# ") ? 2 : 0), separator);
}

ColumnRange numbersIn(const Cells &cells)
{
    return longestRun(std::ssize(cells), [&](Index i) { return isNumber(cells[i]); });
}

/// The records that have a list, and those that only lack one because its value is missing.
struct ListSurvey
{
    Index column = 0;
    Index length = 0;
    std::vector<Cells> rows;
    std::set<size_t> missing;
};

ListSurvey surveyLists(const std::vector<std::string> &records, char separator)
{
    ListSurvey survey;
    std::map<Index, Indices> lengths;
    std::map<Index, std::vector<Cells>> rows;
    for (const std::string &record : records) {
        Cells cells = cellsOf(record, separator);
        // "route 66,0.5,0.25" has a label with a space.
        if (const auto list = listIn(cells); list && (separator != ' ' || !parseCount(listItems(cells[*list])[0]))) {
            lengths[*list].push_back(listLength(cells[*list]));
            rows[*list].push_back(std::move(cells));
        }
    }
    // A text may look like a short list, so the column with the most values wins.
    for (const auto &[column, all] : lengths) {
        if (std::ssize(all) * mostCommon(all) > std::ssize(survey.rows) * survey.length)
            survey = {column, mostCommon(all), std::move(rows[column]), {}};
    }
    std::vector<CsvCell> cells;
    for (size_t i = 0; i < records.size() && !survey.rows.empty(); ++i) {
        tokenise(records[i], separator, cells);
        if (std::ssize(cells) > survey.column && spellsMissing(cells[survey.column].text)
            && numbersIn(cellsOf(records[i], separator)).count < std::max<Index>(survey.length, 3))
            survey.missing.insert(i);
    }
    return survey;
}

/// How many records pass the test, apart from those with a missing list.
template <typename Test>
Index countWithVectors(const std::vector<std::string> &records, const ListSurvey &survey, Test test)
{
    Index count = 0;
    for (size_t i = 0; i < records.size(); ++i)
        count += !survey.missing.contains(i) && test(records[i]) ? 1 : 0;
    return count;
}

/// Whether the cells count up, as in the header that pandas gives unnamed columns.
bool countFrom(int start, std::span<const std::string> cells)
{
    return cells.size() > 1 && std::all_of(cells.begin(), cells.end(), [next = start](const std::string &cell) mutable {
               return cellValue(cell) == static_cast<float>(next++);
           });
}

Cells columnOf(const std::vector<Cells> &rows, Index column)
{
    Cells cells;
    for (const Cells &row : rows)
        cells.push_back(column < std::ssize(row) ? row[column] : "");
    return cells;
}

bool holdsNumbers(const Cells &column)
{
    return holdsForMost(column, isNumber);
}

/// The lines that have numbers and the most common number of cells.
std::vector<Cells> wholeRows(char separator, std::span<const std::string> lines)
{
    std::vector<Cells> rows;
    Indices sizes;
    for (const std::string &line : lines) {
        if (Cells cells = cellsOf(line, separator); numbersIn(cells).count > 0) {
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
    const auto names = std::span(cells).subspan(layout.values.first, layout.values.count);
    const bool named = std::any_of(cells.begin(), cells.end(), namesLabels);
    const Index before = std::max<Index>(0, layout.values.first - 1);
    return countFrom(0, names) || countFrom(0, names.subspan(1))
        || (countFrom(1, names) && (named || layout.values.count >= 8))
        || 2 * std::count_if(names.begin(), names.end(), cellValue) < layout.values.count
        || (cells[before].empty() && !lastRow[before].empty());
}

/// Counts the records above rows of plain columns, and takes the header from among them.
void passTitles(TableLayout &layout, const std::vector<std::string> &lines, const Cells &lastRow)
{
    Cells &header = layout.header;
    for (const std::string &line : lines) {
        Cells cells = titleCellsOf(line, layout.separator);
        const bool wordy = numbersIn(cells).count == 0;
        const bool shape = cells.size() == 2 && layout.columns > 2 && parseCount(cells[0])
            && parseCount(cells[1]) == layout.values.count;
        const bool valuesMissing = !cells.empty() && (cells.size() > 1 || !namesLabels(cells[0]))
            && std::all_of(cells.begin() + std::min(std::ssize(cells), std::max<Index>(layout.values.first, 1)),
                           cells.end(), spellsMissing);
        // R leaves out the cell above the labels.
        if (std::ssize(cells) + 1 == layout.columns && (wordy || countFrom(0, cells)))
            cells.insert(line.ends_with(layout.separator) && layout.separator != ' ' ? cells.end() : cells.begin(), "");
        const bool whole =
            layout.separator == ' ' ? std::ssize(cells) == layout.columns : std::ssize(cells) >= layout.columns;
        if (valuesMissing && (!header.empty() || (whole && !cells.back().empty())))
            break;
        if (!shape && whole && (wordy || (header.empty() && isHeader(cells, layout, lastRow)))) {
            // A row of units below the names repeats itself.
            if (std::set(cells.begin(), cells.end()).size() >= std::set(header.begin(), header.end()).size()) {
                header = cells;
                layout.headerRecord = layout.recordsAbove;
            }
        } else if (!shape && !wordy) {
            break;
        }
        ++layout.recordsAbove;
    }
}

/// The same above rows of lists.
void passTitles(TableLayout &layout, const std::vector<std::string> &lines, const ListSurvey &survey)
{
    for (; layout.recordsAbove < lines.size(); ++layout.recordsAbove) {
        const std::string &line = lines[layout.recordsAbove];
        Cells cells = titleCellsOf(line, layout.separator);
        const bool wordy = numbersIn(cells).count == 0 && !listIn(cells);
        const bool shape = cells.size() == 2 && parseCount(cells[0]) && parseCount(cells[1]) == survey.length;
        // A title that a spreadsheet padded looks like a row without its vector.
        const bool lacksVector = survey.missing.contains(layout.recordsAbove) && !cells.empty()
            && (!layout.header.empty() || !wordy || cells.size() > 1);
        if (lacksVector || (!wordy && !shape))
            break;
        if (std::ssize(cells) + 1 == layout.columns && !line.ends_with(layout.separator) && survey.column > 0)
            cells.insert(cells.begin(), "");
        if (wordy && std::ssize(cells) >= layout.columns
            && (layout.separator != ' ' || std::ssize(cells) == layout.columns)) {
            layout.header = cells;
            layout.headerRecord = layout.recordsAbove;
        }
    }
}

TableLayout layoutOfLists(const std::vector<std::string> &records, char separator, const ListSurvey &survey)
{
    Indices sizes;
    for (const Cells &row : survey.rows)
        sizes.push_back(std::ssize(row));
    TableLayout layout{separator, std::max(mostCommon(sizes), survey.column + 1), {survey.column, 1}, true};
    passTitles(layout, records, survey);
    layout.rows = survey.rows;
    return layout;
}

/// Word2vec text has no titles, no header of names and no quotes.
bool isDressedAsTable(const std::vector<std::string> &lines, char separator)
{
    const Cells first = cellsOf(lines.front(), separator);
    const Index numbers = numbersIn(first).count;
    const Index width = numbersIn(cellsOf(lines.back(), separator)).count;
    const bool named =
        numbers == 0 && numbersIn(cellsOf(lines.front(), ' ')).count < width && !parseCount(lines.front().substr(0, 1));
    return width > 0
        && (named || (numbers > 2 && countFrom(0, std::span(first).last(numbers)))
            || holdsForMost(lines, [](const std::string &line) {
                   return line.starts_with('"') && std::count(line.begin(), line.end(), '"') > 1;
               }));
}

} // namespace

std::optional<Index> listIn(const Cells &cells)
{
    for (Index i = std::ssize(cells) - 1; i >= 0; --i) {
        // Its points tell a bare list from a number with a decimal comma.
        const bool bare = i > 0 && i + 1 == std::ssize(cells) && std::count(cells[i].begin(), cells[i].end(), '.') > 1;
        if ((bare || isBracketedList(cells[i])) && holdsVector(cells[i]))
            return i;
    }
    return std::nullopt;
}

TableDescription TableLayout::description(const Path &path) const
{
    TableDescription table{path, TableDescription::Source::Text};
    for (Index place = 0; place < std::max(columns, std::ssize(header)); ++place) {
        const std::string name = place < std::ssize(header) ? header[place] : "";
        const Cells cells = columnOf(rows, place);
        ColumnDescription &column = table.columns.emplace_back(describeTexts(name, cells));
        // So pandas and R write an index, and so pandas reads it back.
        column.isIndex = !header.empty() && (name.empty() || namesBareIndex(name)) && column.type == StoredType::Whole;
        // Only its place shows a list without brackets to be one.
        if (isList && place == values.first && !holdsForMost(cells, isBracketedList)) {
            column.type = StoredType::RealList;
            std::transform(cells.begin(), cells.end(), std::back_inserter(column.lengths), listLength);
        }
    }
    return table;
}

std::optional<char> tableSeparator(const std::vector<std::string> &lines)
{
    const auto linesWhere = [&](const auto &test) { return std::count_if(lines.begin(), lines.end(), test); };
    std::vector<std::string_view> fields;
    const auto plain = linesWhere([&](const std::string &line) {
        splitAtBlanks(line, fields);
        return fields.size() > 1 && parseNumber(fields.back()) && !fields[fields.size() - 2].ends_with(',')
            && !fields[fields.size() - 2].ends_with(';');
    });
    for (const char candidate : {';', '\t', '|', ',', ' '}) {
        const ListSurvey survey = surveyLists(lines, candidate);
        const Index lists = std::ssize(survey.rows);
        // Digits in a header say nothing, and may outweigh the only list that is not missing.
        const Index withDigits = countWithVectors(lines, survey, [&](const std::string &line) {
            return line.find_first_of("0123456789") != std::string::npos
                && (survey.missing.empty() || &line != lines.data() || listIn(cellsOf(line, candidate)));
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

TableLayout guessTableLayout(const std::vector<std::string> &lines, char separator)
{
    const ListSurvey survey = surveyLists(lines, separator);
    if (std::ssize(survey.rows) > countWithVectors(lines, survey, [&](const std::string &line) {
            const Cells cells = cellsOf(line, separator);
            return !listIn(cells) && numbersIn(cells).count > 0;
        }))
        return layoutOfLists(lines, separator, survey);

    TableLayout layout{separator};
    std::vector<Cells> rows = wholeRows(separator, lines);
    layout.columns = rows.empty() ? 0 : std::ssize(rows.front());
    layout.values = longestRun(layout.columns, [&](Index column) { return holdsNumbers(columnOf(rows, column)); });
    if (layout.values.count == 0)
        return layout;
    passTitles(layout, lines, rows.back());
    if (std::vector<Cells> below = wholeRows(separator, std::span(lines).subspan(layout.recordsAbove));
        !below.empty() && std::ssize(below.front()) == layout.columns)
        rows = std::move(below);
    layout.rows = std::move(rows);
    return layout;
}

std::optional<TableLayout> namedTableLayout(const std::vector<std::string> &lines, char separator,
                                            const std::string &vectorColumn)
{
    const TableLayout guess = guessTableLayout(lines, separator);
    TableLayout layout{.separator = separator,
                       .columns = guess.columns,
                       .recordsAbove = guess.recordsAbove,
                       .header = guess.header,
                       .headerRecord = guess.headerRecord};
    std::optional<ColumnRange> values = findColumns(layout.description({}).names(), vectorColumn, true);
    for (size_t i = 0; !values && i < std::min<size_t>(lines.size(), 10); ++i) {
        layout.header = titleCellsOf(lines[i], separator);
        layout.columns = std::ssize(layout.header);
        layout.headerRecord = i;
        layout.recordsAbove = i + 1;
        values = findColumns(layout.header, vectorColumn, false);
    }
    if (!values)
        return std::nullopt;
    layout.values = *values;
    layout.isList = values->count == 1;
    for (const std::string &line : std::span(lines).subspan(layout.recordsAbove))
        layout.rows.push_back(cellsOf(line, separator));
    return layout;
}

} // namespace alignscope
