#include "core/io/tables/column_table.h"

#include "core/data/text.h"
#include "core/io/streams/archive.h"
#include "core/io/streams/foreign_files.h"
#include "core/io/tables/arrow_table.h"
#include "core/io/tables/column_names.h"
#include "core/io/tables/json_lines.h"
#include "core/io/tables/list_cell.h"
#include "core/io/vectors/text_vectors.h"

#include <algorithm>
#include <utility>

namespace alignscope {
namespace {

using KnownLabels = std::unordered_set<std::string_view>;

/// R's write.table puts blanks between its cells, and by default quotes around its texts.
bool hasBlanksBetweenCells(const std::vector<std::string> &lines, const KnownLabels &labels)
{
    return 2
        * std::count_if(lines.begin(), lines.end(),
                        [&](const std::string &line) {
                            const std::vector<std::string> cells = splitCells(line, ' ');
                            return cells.size() > 1
                                && ((line.starts_with('"') && !cells[0].starts_with('"'))
                                    || (labels.contains(cells[0]) && !labels.contains(line)));
                        })
        > std::ssize(lines);
}

/// A table's separator and its usual number of cells: those under which the most records agree on two or more.
std::pair<char, Index> shapeOfTable(LineReader &reader, const KnownLabels &labels)
{
    std::pair<char, Index> best{',', 1};
    Index mostAgreeing = 0;
    std::vector<CsvCell> cells;
    for (const char separator : {'\t', ';', '|', ',', ' '}) {
        if (separator == ' ' && (mostAgreeing > 0 || !hasBlanksBetweenCells(reader.peek(probeLines), labels)))
            break;
        Indices sizes;
        for (const std::string &record : peekRecords(reader, separator, probeLines)) {
            tokenise(record, separator, cells);
            sizes.push_back(std::ssize(cells));
        }
        const Index size = mostCommon(sizes);
        const Index agreeing = std::count(sizes.begin(), sizes.end(), size);
        if (size > 1 && agreeing > mostAgreeing) {
            best = {separator, size};
            mostAgreeing = agreeing;
        }
    }
    return best;
}

/// Whether the first of the records to come is a row like the others, so that the header must have been above it.
bool rowsComeNext(LineReader &reader, char separator, const KnownLabels &labels)
{
    const std::vector<std::string> records = peekRecords(reader, separator, probeLines);
    const std::vector<std::string> first = records.empty() ? records : splitCells(records.front(), separator);
    Index labelled = 0;
    for (size_t row = 1; row < records.size(); ++row) {
        const std::vector<std::string> cells = splitCells(records[row], separator);
        labelled += !cells.empty() && labels.contains(cells[0]) ? 1 : 0;
        for (size_t column = 1; column < std::min(first.size(), cells.size()); ++column) {
            if (!first[column].empty() && (first[column] == cells[column] || cellValue(first[column])))
                return true;
        }
    }
    // A vocabulary has the word "word" too.
    return labelled > 0 && !first.empty() && labels.contains(first[0]) && !namesLabels(first[0]) && !namesKey(first[0]);
}

void readDelimitedColumns(LineReader &reader, const KnownLabels &labels, RowCollector &rows)
{
    const auto [separator, size] = shapeOfTable(reader, labels);
    rows.origin().separator = separator;
    CsvRecord record;
    std::vector<std::string> header;
    // A title has one cell, or too few. R's header lacks only the one above the rows' names.
    while (header.empty() && readRecord(reader, separator, record)) {
        header = splitCells(record.text, separator);
        if (std::ssize(record.cells) + 1 == size
            && ((size > 2 && (record.cells[0].quoted || separator == '\t')) || rowsComeNext(reader, separator, labels)
                || (record.cells[0].quoted && header.size() == 1 && header[0].find(' ') == std::string::npos)))
            header.insert(header.begin(), "");
        else if (std::ssize(record.cells) < size || (header.size() == 1 && size > 1))
            header.clear();
    }
    header.resize(header.empty() ? 0 : std::max<size_t>(header.size(), size));
    for (const std::string &name : header)
        rows.addColumn(name);
    for (Index emptyRows = 0; readRecord(reader, separator, record);) {
        const size_t filled = splitCells(record.text, separator).size();
        if (filled > header.size())
            throw lineError(reader.path(), record.line,
                            concat(counted(std::ssize(header), "cell"), " expected, ", filled, " found"));
        // Empty rows at the end are a spreadsheet's.
        if (filled == 0) {
            ++emptyRows;
            continue;
        }
        rows.addMissing(std::exchange(emptyRows, 0));
        rows.addMissing(1);
        for (size_t column = 0; column < std::min(header.size(), record.cells.size()); ++column)
            rows.addCell(column, cellOf(record.cells[column]));
    }
}

} // namespace

Cell cellOf(const CsvCell &cell)
{
    const bool missing = !cell.quoted && (cell.text.empty() || cell.text == "\\N");
    return missing ? Cell() : Cell{cell.text, Cell::Type::Text};
}

std::vector<RawColumn> readColumnTable(InputFile file, const std::string &encoding, const KnownLabels &labels)
{
    RowCollector rows(file.path(), std::numeric_limits<Index>::max(), {});
    if (looksLikeArrowTable(file.head())) {
        readArrowTable(file, std::nullopt, rows);
    } else {
        refusePickle(file);
        LineReader reader(file, encoding);
        const std::vector<std::string> lines = reader.peek(probeLines);
        if (join(lines, "").find('\0') != std::string::npos)
            throw fileError(file.path(), "is no table: save it as CSV, JSON Lines or Parquet");
        looksLikeJsonLines(lines) ? readJsonLines(reader, std::nullopt, rows)
                                  : readDelimitedColumns(reader, labels, rows);
    }
    std::vector<RawColumn> columns = rows.takeColumns();
    if (columns.empty() || rows.count() == 0)
        throw fileError(file.path(), "holds no table: it needs a header that names its columns, and rows below it");
    return columns;
}

} // namespace alignscope
