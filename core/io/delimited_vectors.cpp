#include "core/io/text_vectors.h"

#include "core/data/text.h"
#include "core/io/fields.h"

#include <algorithm>

namespace alignscope {
namespace {

using Cells = std::vector<std::string>;

/// Spreadsheets in many countries write a decimal comma, and then separate cells otherwise, or quote them.
std::string withDecimalPoint(std::string cell)
{
    std::replace(cell.begin(), cell.end(), ',', '.');
    return cell;
}

Index trailingNumbers(const Cells &cells)
{
    return std::find_if(cells.rbegin(), cells.rend(),
                        [](const auto &cell) { return !parseNumber(withDecimalPoint(cell)); })
        - cells.rbegin();
}

/// The header that pandas gives unnamed columns: 0, 1, 2, …
bool countsUp(const Cells &cells, Index from)
{
    for (Index i = from; i < std::ssize(cells); ++i) {
        if (parseNumber(withDecimalPoint(cells[i])) != static_cast<float>(i - from))
            return false;
    }
    return true;
}

struct Layout
{
    Index columns = 0;
    Index firstValue = 0;
    bool labelled = false; ///< By the column before the first value.
};

Layout findLayout(const std::vector<std::string> &lines, char separator)
{
    std::vector<Cells> rows;
    Indices sizes;
    for (const std::string &line : lines) {
        if (Cells cells = splitCells(line, separator); trailingNumbers(cells) > 0) {
            sizes.push_back(std::ssize(cells));
            rows.push_back(std::move(cells));
        }
    }
    Layout layout{mostCommon(sizes), 0};
    std::erase_if(rows, [&](const Cells &cells) {
        return std::ssize(cells) != layout.columns || countsUp(cells, 0) || countsUp(cells, 1);
    });

    Indices starts;
    Cells firstColumn;
    for (const Cells &cells : rows) {
        starts.push_back(layout.columns - trailingNumbers(cells));
        firstColumn.push_back(withDecimalPoint(cells.front()));
    }
    layout.firstValue = mostCommon(starts);
    if (layout.firstValue == 0 && !areCoordinates(firstColumn))
        layout.firstValue = 1;
    layout.labelled = layout.firstValue > 0 && std::any_of(rows.begin(), rows.end(), [&](const Cells &cells) {
                          return !cells[layout.firstValue - 1].empty();
                      });
    return layout;
}

/// Whether a whole row that comes first names the columns, though it holds numbers.
bool isHeader(const Cells &cells, const Layout &layout)
{
    return countsUp(cells, layout.firstValue) || (layout.labelled && cells[layout.firstValue - 1].empty());
}

} // namespace

std::optional<char> tableSeparator(const std::vector<std::string> &lines)
{
    const auto linesWhere = [&](const auto &test) { return std::count_if(lines.begin(), lines.end(), test); };
    std::vector<std::string_view> fields;
    auto best = linesWhere([&](const std::string &line) {
        splitAtBlanks(line, fields);
        return fields.size() > 1 && parseNumber(fields.back()) && !fields[fields.size() - 2].ends_with(',')
            && !fields[fields.size() - 2].ends_with(';');
    });
    std::optional<char> separator;
    // Word2vec text may be cut by tabs too, but has no header of names and no quotes.
    if (!lines.empty() && best > 0) {
        const Cells first = splitCells(lines.front(), '\t');
        const bool named = trailingNumbers(first) == 0 && !parseCount(first.empty() ? "" : first.front().substr(0, 1));
        const bool tabular = named || (first.size() > 2 && countsUp(first, 1)) || lines.back().starts_with('"');
        if (tabular && trailingNumbers(splitCells(lines.back(), '\t')) > 0)
            return '\t';
    }
    for (const char candidate : {';', '\t', '|', ','}) {
        const auto count = linesWhere([&](const std::string &line) {
            const Cells cells = splitCells(line, candidate);
            return cells.size() > 1 && trailingNumbers(cells) >= std::min<Index>(2, std::ssize(cells) - 1);
        });
        // Decimal commas alone can look like a table, with one more line for a header of numbers.
        if (count > best + (separator ? 1 : 0)) {
            best = count;
            separator = candidate;
        }
    }
    return separator;
}

void readDelimitedVectors(LineReader &reader, char separator, RowCollector &rows)
{
    const Layout layout = findLayout(reader.peek(probeLines), separator);
    const Index width = layout.columns - layout.firstValue;
    if (width < 1)
        throw fileError(reader.path(), "holds no vectors: each row should be a label and then numbers");

    rows.begin(separator == '\t' ? "tsv" : "csv", width);
    bool headerSeen = false;
    for (LineReader::Line line; rows.wanted() > 0 && reader.next(line);) {
        const Cells cells = splitCells(line.text, separator);
        if (cells.empty())
            continue;
        const bool whole = std::ssize(cells) == layout.columns;
        if (!whole && line.text.starts_with('"') && std::count(line.text.begin(), line.text.end(), '"') % 2 == 1)
            throw lineError(reader.path(), line.number,
                            "a quoted cell runs on into the next line, but a label must be one line");
        if (rows.count() == 0 && (trailingNumbers(cells) == 0 || (whole && !headerSeen && isHeader(cells, layout)))) {
            headerSeen = headerSeen || whole;
            continue;
        }
        if (!whole) {
            throw lineError(reader.path(), line.number,
                            concat(counted(width, "value"), " expected, ",
                                   std::max<Index>(0, std::ssize(cells) - layout.firstValue), " found"));
        }
        float *values = rows.add(1).data();
        for (Index i = 0; i < width; ++i) {
            const std::string &cell = cells[layout.firstValue + i];
            const std::optional<float> value = parseNumber(withDecimalPoint(cell));
            if (!value)
                throw lineError(reader.path(), line.number, concat(inQuotes(cell), " is not a number"));
            values[i] = *value;
        }
        if (layout.labelled)
            rows.addLabel(cells[layout.firstValue - 1]);
    }
}

} // namespace alignscope
