#include "core/io/pair_file.h"

#include "core/data/text.h"
#include "core/io/fields.h"
#include "core/io/line_reader.h"
#include "core/io/table.h"

#include <algorithm>
#include <set>

namespace alignscope {
namespace {

using Cells = std::vector<std::string>;

struct Row
{
    std::int64_t line = 0;
    Cells cells;
};

using Rows = std::vector<Row>;

/// The rows that are not blank. ' ' stands for any run of blanks, within which quotes mean nothing.
Rows split(const std::vector<std::string> &lines, char separator)
{
    Rows rows;
    std::vector<std::string_view> fields;
    for (size_t i = 0; i < lines.size(); ++i) {
        Row row{static_cast<std::int64_t>(i) + 1, {}};
        if (separator == ' ') {
            splitAtBlanks(lines[i], fields);
            row.cells.assign(fields.begin(), fields.end());
        } else {
            row.cells = splitCells(lines[i], separator);
            std::transform(row.cells.begin(), row.cells.end(), row.cells.begin(), withoutFormulaGuard);
        }
        if (!row.cells.empty())
            rows.push_back(std::move(row));
    }
    return rows;
}

bool isNumber(std::string cell)
{
    std::replace(cell.begin(), cell.end(), ',', '.');
    return parseNumber(cell).has_value();
}

template <typename Test>
bool holdsForMost(const Rows &rows, Test test)
{
    return 2 * std::count_if(rows.begin(), rows.end(), [&](const Row &row) { return test(row.cells); })
        > std::ssize(rows);
}

bool namesSides(const std::string &source, const std::string &target)
{
    static const std::set<std::string> first{"source", "src", "source word", "source_word", "word", "word1", "from"};
    static const std::set<std::string> second{"target",      "tgt",         "trg",   "target word",
                                              "target_word", "translation", "word2", "to"};
    return first.contains(foldCase(source)) && second.contains(foldCase(target));
}

/// "translation word" and "to from" could be pairs, so only a column named for the source turns the columns round.
bool putsTargetFirst(const Cells &cells)
{
    return namesSides(cells[1], cells[0]) && foldCase(cells[1]).starts_with('s');
}

bool isHeader(const Cells &cells)
{
    return cells.size() >= 2 && (namesSides(cells[0], cells[1]) || putsTargetFirst(cells));
}

/// Takes away the columns that are not the pair: an empty or counting one before it, and scores after it.
Rows pairColumns(Rows rows)
{
    const bool unnamedIndex = !rows.empty() && rows[0].cells.size() > 2 && rows[0].cells[0].empty();
    const bool numbered = rows.size() > 1 && parseCount(rows[1].cells[0]);
    if (holdsForMost(rows, [&](const Cells &cells) {
            return cells.size() > 2
                && (cells[0].empty() || (parseCount(cells[0]) && (unnamedIndex || !isNumber(cells[2]))));
        })) {
        for (Row &row : rows)
            row.cells.erase(row.cells.begin());
        // The row without a number names the columns, whatever it calls them.
        if (unnamedIndex && numbered && !isHeader(rows[0].cells))
            rows.erase(rows.begin());
    }
    const auto hasScores = [](const Cells &cells) {
        return cells.size() > 2 && std::all_of(cells.begin() + 2, cells.end(), isNumber);
    };
    const auto header = std::find_if(rows.begin(), rows.end(), [](const Row &row) { return isHeader(row.cells); });
    const size_t named = header != rows.end() && header - rows.begin() < 5 ? header->cells.size() : 0;
    const bool turned = named > 0 && putsTargetFirst(header->cells);
    const bool scored = holdsForMost(rows, hasScores);
    for (Row &row : rows) {
        if (row.cells.size() > 2 && (row.cells.size() <= named || (scored && hasScores(row.cells))))
            row.cells.resize(2);
        if (turned && row.cells.size() == 2)
            std::swap(row.cells[0], row.cells[1]);
    }
    if (named > 0)
        rows.erase(rows.begin(), header + 1);
    return rows;
}

bool isPair(const Row &row)
{
    return row.cells.size() == 2 && !row.cells[0].empty();
}

std::vector<std::string> readLines(const Path &path, const std::string &encoding)
{
    InputFile file(path);
    if (file.head().starts_with("PK\x03\x04"))
        throw fileError(path, "is a workbook or a zip archive, not text: save the sheet as CSV");
    LineReader reader(file, encoding);
    std::vector<std::string> lines;
    for (LineReader::Line line; reader.next(line);) {
        if (!isValidUtf8(line.text) || line.text.find('\0') != std::string_view::npos)
            throw lineError(path, line.number, "not valid UTF-8 text; name the file's encoding with --encoding");
        lines.emplace_back(line.text);
    }
    return lines;
}

} // namespace

PairList readPairs(const Path &path, const std::string &encoding)
{
    const std::vector<std::string> lines = readLines(path, encoding);

    // The separator is the one that makes the most pairs. Blanks also cut "house, Haus" and a title in two, so they
    // must win clearly.
    Rows rows;
    double most = 0;
    for (const char separator : {'\t', ';', ',', '|', ' '}) {
        Rows candidate = pairColumns(split(lines, separator));
        const auto count = static_cast<double>(std::count_if(candidate.begin(), candidate.end(), isPair));
        if (const double votes = separator == ' ' ? count / 1.5 : count; votes > most) {
            most = votes;
            rows = std::move(candidate);
        }
    }
    if (rows.empty())
        throw fileError(path, "holds no pairs: each line should be a source label and a target label");

    PairList list;
    list.name = path.string();
    std::vector<std::string> skipped;
    for (Row &row : rows) {
        if (isPair(row))
            list.pairs.push_back({std::move(row.cells[0]), std::move(row.cells[1])});
        else
            skipped.push_back(concat("line ", row.line));
    }
    if (const auto count = std::ssize(skipped); count > 0) {
        skipped.resize(std::min<size_t>(count, 5));
        list.warnings.push_back(concat(list.name, ": ", counted(count, "line"),
                                       " skipped for not having two fields: ", join(skipped, ", "),
                                       count > 5 ? ", …" : "", " (separate phrases with a tab or a comma)"));
    }
    return list;
}

} // namespace alignscope
