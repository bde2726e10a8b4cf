#include "core/io/vectors/text_vectors.h"

#include "core/data/text.h"
#include "core/io/tables/table_layout.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace alignscope {
namespace {

using Cells = std::vector<std::string>;

/// Gives back the empty cells at the row's end, if its separators show that they were there. False if it is too short.
bool completeRow(Cells &cells, std::string_view line, const TableLayout &layout)
{
    const Index valuesEnd = layout.firstValue + layout.width;
    const std::string_view blanks = " \t";
    Index present = std::max<Index>(1, std::ssize(cells));
    for (; !line.empty() && (line.back() == layout.separator || blanks.find(line.back()) != std::string_view::npos);
         line.remove_suffix(1))
        present += line.back() == layout.separator && layout.separator != ' ' ? 1 : 0;
    if (present < valuesEnd || (present < layout.columns && (layout.listColumn || layout.labelColumn >= valuesEnd)))
        return false;
    cells.resize(layout.columns);
    return true;
}

} // namespace

void readDelimitedVectors(LineReader &reader, char separator, RowCollector &rows)
{
    const TableLayout layout = findTableLayout(reader.peek(probeLines), separator);
    if (layout.width < 1)
        throw fileError(reader.path(), "holds no vectors: each row should be a label and then numbers");
    rows.begin(separator == '\t' ? "tsv" : "csv", layout.width);
    if (const Cells &names = layout.numbersLeftOut; !names.empty())
        rows.warn(concat("the numbers in column ", names.front(),
                         names.size() > 1 ? concat(" and ", names.size() - 1, " more") : "",
                         " were taken to be no part of the vectors"));

    LineReader::Line line;
    for (size_t above = 0; above < layout.linesAbove; ++above)
        reader.next(line);
    Index emptyRows = 0;
    while (rows.wanted() > 0 && reader.next(line)) {
        Cells cells = layout.cellsOf(line.text);
        if (cells.empty()) {
            emptyRows += !layout.labelColumn && separator != ' ' && completeRow(cells, line.text, layout) ? 1 : 0;
            continue;
        }
        const Index found = std::max<Index>(0, std::ssize(cells) - (layout.columns - layout.width));
        if (found > layout.width || !completeRow(cells, line.text, layout)) {
            if (std::count(line.text.begin(), line.text.end(), '"') % 2 == 1
                && (line.text.starts_with('"') || line.text.find(concat(separator, '"')) != std::string_view::npos)
                && line.ended)
                throw lineError(reader.path(), line.number,
                                "a quoted cell runs on into the next line, but a row must be one line");
            if (line.ended || found > layout.width || rows.count() == 0)
                throw lineError(reader.path(), line.number,
                                concat(counted(layout.width, "value"), " expected, ", found, " found"));
            rows.warn(concat("the file is cut off in line ", line.number, "; the rows before it were read"));
            return;
        }
        // Rows that are known by their numbers keep them.
        for (; emptyRows > 0 && rows.wanted() > 1; --emptyRows)
            rows.add(1).setConstant(std::numeric_limits<float>::quiet_NaN());
        float *values = rows.add(1).data();
        for (Index i = 0; i < layout.width; ++i) {
            const std::string &cell = cells[layout.firstValue + i];
            const std::optional<float> value = cellValue(cell);
            if (!value)
                throw lineError(reader.path(), line.number, concat(inQuotes(cell), " is not a number"));
            values[i] = emptyRows > 0 ? std::numeric_limits<float>::quiet_NaN() : *value;
        }
        if (layout.labelColumn)
            rows.addLabel(std::move(cells[*layout.labelColumn]));
    }
}

} // namespace alignscope
