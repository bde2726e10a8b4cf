#include "core/io/tables/metadata.h"

#include "core/data/text.h"
#include "core/io/streams/archive.h"
#include "core/io/streams/foreign_files.h"
#include "core/io/tables/json_lines.h"
#include "core/io/tables/parquet.h"
#include "core/io/vectors/text_vectors.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace alignscope {
namespace {

/// A table's separator and its usual number of cells: those under which the most records agree on two or more.
std::pair<char, Index> shapeOfTable(LineReader &reader)
{
    std::pair<char, Index> best{',', 1};
    Index mostAgreeing = 0;
    std::vector<CsvCell> cells;
    for (const char separator : {'\t', ';', '|', ','}) {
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

void readDelimitedColumns(LineReader &reader, RowCollector &rows)
{
    const auto [separator, size] = shapeOfTable(reader);
    CsvRecord record;
    std::vector<std::string> header;
    // A title has one cell, or too few. R's header lacks only the one above the rows' names, and has quotes or tabs.
    while (header.empty() && readRecord(reader, separator, record)) {
        header = splitCells(record.text, separator);
        if (std::ssize(record.cells) + 1 == size && (record.cells[0].quoted || (separator == '\t' && size > 2)))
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
            rows.cellsOf(column).push_back(cellOf(record.cells[column]));
    }
}

} // namespace

Cell cellOf(const CsvCell &cell)
{
    const bool missing = !cell.quoted && (cell.text.empty() || cell.text == "\\N");
    return missing ? Cell() : Cell{cell.text, Cell::Type::Text};
}

std::vector<RawColumn> readColumns(InputFile file, const std::string &encoding)
{
    RowCollector rows(file.path(), std::numeric_limits<Index>::max(), {});
    if (looksLikeParquet(file.head())) {
        readParquet(file, std::nullopt, rows);
    } else {
        refusePickle(file);
        LineReader reader(file, encoding);
        const std::vector<std::string> lines = reader.peek(probeLines);
        if (join(lines, "").find('\0') != std::string::npos)
            throw fileError(file.path(), "is no table: save it as CSV, JSON Lines or Parquet");
        looksLikeJsonLines(lines) ? readJsonLines(reader, std::nullopt, rows) : readDelimitedColumns(reader, rows);
    }
    std::vector<RawColumn> columns = rows.takeColumns();
    if (columns.empty() || rows.count() == 0)
        throw fileError(file.path(), "holds no table: it needs a header that names its columns, and rows below it");
    return columns;
}

MetadataJoin::MetadataJoin(const Path &path, const std::string &encoding)
    : m_path(path), m_columns(readColumns(openUnpacked(path), encoding))
{
}

bool MetadataJoin::hasColumn(const std::string &name) const
{
    return std::any_of(m_columns.begin(), m_columns.end(),
                       [&](const RawColumn &column) { return column.name == name; });
}

void MetadataJoin::chooseKey(const VectorTable &block)
{
    const std::unordered_set<std::string_view> labels(block.labels.begin(), block.labels.end());
    size_t mostFound = 0;
    for (size_t column = 0; column < m_columns.size(); ++column) {
        std::unordered_set<std::string_view> found;
        for (const Cell &cell : m_columns[column].cells) {
            if (labels.contains(trimmed(cell.text)))
                found.insert(trimmed(cell.text));
        }
        // With the labels' own name it is their column, however few of them it has.
        if (m_columns[column].name == block.labelColumn) {
            m_key = column;
            break;
        }
        if (found.size() > mostFound && 2 * found.size() >= std::min(labels.size(), m_columns[column].cells.size())) {
            mostFound = found.size();
            m_key = column;
        }
    }
    for (size_t row = 0; m_key && row < m_columns[*m_key].cells.size(); ++row)
        m_rowsOfKey[trimmed(m_columns[*m_key].cells[row].text)].rows.push_back(static_cast<Index>(row));
}

Index MetadataJoin::rowWithKey(const std::string &label)
{
    const auto found = m_rowsOfKey.find(trimmed(label));
    if (found == m_rowsOfKey.end()) {
        m_firstUnmatched = m_unmatched++ == 0 ? label : m_firstUnmatched;
        return -1;
    }
    KeyedRows &keyed = found->second;
    return keyed.rows[keyed.taken < keyed.rows.size() ? keyed.taken++ : 0];
}

void MetadataJoin::addTo(VectorTable &block, Index firstRow, bool hasLabels, std::optional<Index> totalRows)
{
    if (firstRow == 0 && hasLabels)
        chooseKey(block);
    const Index known = std::ssize(m_columns.front().cells);
    if (!m_key && (totalRows.value_or(known) != known || firstRow + block.vectors.rows() > known)) {
        throw fileError(
            m_path,
            concat(hasLabels ? concat("has no column with labels such as ", inQuotes(block.labels.front()), ", and ")
                             : "",
                   "cannot be joined by order: it has ", counted(known, "row"), " below its header, but ", block.name,
                   " has ", totalRows ? std::to_string(*totalRows) : "more"));
    }
    Indices rows;
    for (Index row = 0; row < block.vectors.rows(); ++row)
        rows.push_back(m_key ? rowWithKey(block.labels[row]) : firstRow + row);
    for (size_t column = 0; column < m_columns.size(); ++column) {
        if (column == m_key)
            continue;
        RawColumn joined{unusedColumnName(m_columns[column].name, block.columns)};
        for (const Index row : rows)
            joined.cells.push_back(row < 0 ? Cell() : m_columns[column].cells[row]);
        block.columns.push_back(std::move(joined));
    }
}

std::optional<std::string> MetadataJoin::warning() const
{
    if (m_unmatched == 0)
        return std::nullopt;
    return concat(m_path.string(), ": its column ", inQuotes(m_columns[*m_key].name), " lacks the labels of ",
                  counted(m_unmatched, "row"), ", first ", inQuotes(m_firstUnmatched), ", so their values are missing");
}

} // namespace alignscope
