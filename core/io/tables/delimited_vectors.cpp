#include "core/io/tables/delimited_vectors.h"

#include "core/data/text.h"
#include "core/io/streams/csv.h"
#include "core/io/tables/collected_columns.h"
#include "core/io/tables/column_table.h"
#include "core/io/tables/list_cell.h"
#include "core/io/tables/table_layout.h"
#include "core/io/vectors/text_vectors.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace alignscope {
namespace {

/// The first records under that separator. A database often lists the rows that were never given a vector first, so if
/// a column is missing in all of them, the first records further on that have a list in it are added.
std::vector<std::string> probeRecords(LineReader &reader, char separator)
{
    constexpr size_t mostTitles = 5;
    std::vector<std::string> records = peekRecords(reader, separator, probeLines);
    if (records.size() < probeLines)
        return records;
    std::vector<CsvCell> cells;
    tokenise(records.back(), separator, cells);
    std::vector<bool> isFilled(cells.size());
    for (size_t i = mostTitles; i < records.size(); ++i) {
        tokenise(records[i], separator, cells);
        for (size_t column = 0; column < std::min(cells.size(), isFilled.size()); ++column)
            isFilled[column] = isFilled[column] || !spellsMissing(cells[column].text);
    }
    if (std::find(isFilled.begin(), isFilled.end(), false) == isFilled.end())
        return records;
    for (std::string &later : peekRecords(reader, separator, std::numeric_limits<size_t>::max())) {
        const bool mayHaveList = records.size() < 2 * probeLines && later.find_first_of("[{") != std::string::npos;
        const std::optional<Index> list = mayHaveList ? listIn(splitCells(later, separator)) : std::nullopt;
        if (list && *list < std::ssize(isFilled) && !isFilled[*list])
            records.push_back(std::move(later));
    }
    return records;
}

std::optional<char> findSeparator(LineReader &reader)
{
    const std::vector<std::string> lines = reader.peek(probeLines);
    for (const char candidate : {',', ';', '\t', '|'}) {
        if (std::none_of(lines.begin(), lines.end(),
                         [&](const auto &line) { return line.find(candidate) < line.size(); }))
            continue;
        if (const auto records = probeRecords(reader, candidate);
            records != lines && tableSeparator(records) == candidate)
            return candidate;
    }
    return tableSeparator(lines);
}

std::optional<TableLayout> findLayoutOfTable(LineReader &reader, const std::string &vectorColumn)
{
    const std::optional<char> separator = findSeparator(reader);
    if (separator && !vectorColumn.empty()) {
        if (auto layout = namedTableLayout(probeRecords(reader, *separator), *separator, vectorColumn))
            return layout;
    }
    for (const char candidate : {',', '\t', ';', '|'}) {
        const auto records = vectorColumn.empty() ? std::vector<std::string>() : probeRecords(reader, candidate);
        if (auto layout = namedTableLayout(records, candidate, vectorColumn); layout && layout->headerRecord)
            return layout;
    }
    if (!separator)
        return std::nullopt;
    return guessTableLayout(probeRecords(reader, *separator), *separator);
}

/// The cells from `values.first` on are the places for values.
TextFrame frameOfCells(const CsvRecord &record, ColumnRange values, char separator)
{
    const std::string_view text = record.text;
    std::string_view first = record.cells[values.first].raw;
    std::string_view last = record.cells[values.first + values.count - 1].raw;
    const std::string_view all(first.begin(), last.end());
    // A list without quotes has its brackets in its first and last cell.
    if (trimmed(first).starts_with('[') && trimmed(last).ends_with(']')) {
        first.remove_prefix(first.find('[') + 1);
        last = last.substr(0, last.rfind(']'));
    }
    return {{text.begin(), first.begin()},
            {separator},
            std::string(last.end(), text.end()) + record.ending,
            std::string(first),
            separator != ',' && all.find(',') != std::string_view::npos};
}

class DelimitedReader
{
public:
    DelimitedReader(LineReader &reader, TableLayout layout, RowCollector &rows)
        : m_reader(reader), m_layout(std::move(layout)), m_rows(rows)
    {
    }

    void read(const ColumnRequest &request)
    {
        m_rows.beginWithoutWidth(m_layout.separator == '\t' ? "tsv" : "csv");
        m_rows.origin().separator = m_layout.separator;
        m_chosen = collectColumns(m_layout.description(m_reader.path()), request, m_rows);
        m_layout.columns = std::ssize(m_chosen.places);
        if (const Index length = m_chosen.isList ? usualLength() : 0; length > 0)
            m_rows.setWidth(length);
        readHeading();
        while (m_rows.wanted() > 0 && readRecord(m_reader, m_layout.separator, m_record) && addRecord()) { }
    }

private:
    /// Of the first lists, so that a message blames the odd one. 0 if all are missing.
    Index usualLength() const
    {
        Indices lengths;
        for (const std::vector<std::string> &row : m_layout.rows) {
            if (const Index place = m_chosen.values.first; place < std::ssize(row) && holdsVector(row[place]))
                lengths.push_back(listLength(row[place]));
        }
        return mostCommon(lengths);
    }

    void readHeading()
    {
        TextFrame &heading = m_rows.origin().heading;
        for (size_t above = 0; above < m_layout.recordsAbove; ++above) {
            readRecord(m_reader, m_layout.separator, m_record);
            if (m_chosen.isList || above != m_layout.headerRecord) {
                (heading.between.empty() ? heading.before : heading.after) += m_record.text + m_record.ending;
                continue;
            }
            // R's header lacks its first cell, and NumPy's starts with "# ".
            const Index place = std::min(m_chosen.values.first, std::ssize(m_record.cells) - 1);
            const std::string name = m_rows.origin().valueNames.front();
            const bool lacksFirst = place > 0 && m_layout.header.front().empty()
                && trimmed(m_record.cells[place].text) != name
                && trimmed(m_record.cells[place - 1].text).ends_with(name);
            const Index first = lacksFirst ? place - 1 : place;
            const TextFrame header =
                frameOfCells(m_record, {first, std::min(m_chosen.values.count, std::ssize(m_record.cells) - first)},
                             m_layout.separator);
            heading = {heading.before + header.before + (header.missingValue.starts_with("# ") ? "# " : ""),
                       header.between, header.after};
            const size_t start = header.before.size() + (header.missingValue.starts_with("# ") ? 2 : 0);
            m_rows.origin().valueNamesAsWritten = m_record.text.substr(
                start, m_record.text.size() + m_record.ending.size() - header.after.size() - start);
        }
    }

    /// False if the file is cut off in this record.
    bool addRecord()
    {
        const std::vector<CsvCell> &cells = m_record.cells;
        Index filled = std::ssize(cells);
        while (filled > 0 && trimmed(cells[filled - 1].text).empty())
            --filled;
        const Index valuesEnd = m_chosen.values.first + m_chosen.values.count;
        const Index needed = m_chosen.isList || m_chosen.labels >= valuesEnd ? m_layout.columns : valuesEnd;
        if (filled == 0) {
            // Rows that are known by their numbers keep them, but empty rows at the end are a spreadsheet's.
            if (!m_chosen.labels && m_layout.separator != ' ' && std::ssize(cells) >= needed)
                m_emptyRows.push_back(frameOfRecord());
            return true;
        }
        std::optional<std::string> problem;
        if (std::ssize(cells) < needed || (filled > m_layout.columns && (!m_chosen.isList || !m_layout.header.empty())))
            problem = wrongCellCount(filled);
        else
            problem = readValues();
        if (!problem) {
            addRow();
            return true;
        }
        const bool opensQuote = tokenise(m_record.text, m_layout.separator, m_record.cells).has_value();
        const bool isShort = std::ssize(cells) < needed || (m_chosen.isList && std::ssize(m_values) < m_rows.width());
        if (!m_record.ending.empty() || m_rows.count() == 0 || !(opensQuote || isShort))
            throw lineError(m_reader.path(), m_record.line, opensQuote ? "a quoted cell is never closed" : *problem);
        m_rows.warn(concat("the file is cut off in line ", m_record.line, "; the rows before it were read"));
        return false;
    }

    std::string wrongCellCount(Index filled) const
    {
        if (m_chosen.isList)
            return concat(counted(m_layout.columns, "cell"), " expected, ", m_record.cells.size(), " found");
        return concat(counted(m_rows.width(), "value"), " expected, ",
                      std::max<Index>(0, filled - (m_layout.columns - m_rows.width())), " found");
    }

    /// Returns what is wrong with them, if anything is.
    std::optional<std::string> readValues()
    {
        if (m_chosen.isList) {
            if (auto problem = readList(m_record.cells[m_chosen.values.first].text, m_values))
                return problem;
            if (!m_values.empty() && m_rows.width() == 0)
                m_rows.setWidth(std::ssize(m_values));
            if (!m_values.empty() && std::ssize(m_values) != m_rows.width())
                return concat(counted(m_rows.width(), "value"), " expected, ", m_values.size(), " found");
            return std::nullopt;
        }
        m_values.clear();
        for (Index column = 0; column < m_chosen.values.count; ++column) {
            const std::string_view cell = trimmed(m_record.cells[m_chosen.values.first + column].text);
            const std::optional<float> value = cellValue(cell);
            if (!value && !spellsMissing(cell))
                return concat(inQuotes(cell), " is not a number");
            m_values.push_back(value.value_or(NAN));
        }
        return std::nullopt;
    }

    TextFrame frameOfRecord() const
    {
        if (!m_rows.wantsOrigin())
            return {};
        return m_chosen.isList
            ? frameOfList(m_record.text, m_record.cells[m_chosen.values.first].raw, m_record.ending, m_layout.separator)
            : frameOfCells(m_record, m_chosen.values, m_layout.separator);
    }

    void addRow()
    {
        for (TextFrame &frame : std::exchange(m_emptyRows, {})) {
            m_rows.addMissing(1);
            if (m_rows.wantsOrigin())
                m_rows.origin().frames.push_back(std::move(frame));
            if (m_rows.wanted() == 0)
                return;
        }
        if (m_values.empty())
            m_rows.addMissing(1);
        else
            std::copy(m_values.begin(), m_values.end(), m_rows.add(1).data());
        for (Index column = 0; column < std::min(m_layout.columns, std::ssize(m_record.cells)); ++column) {
            if (const std::optional<size_t> place = m_chosen.places[column])
                m_rows.addCell(*place, cellOf(m_record.cells[column]));
        }
        if (m_rows.wantsOrigin())
            m_rows.origin().frames.push_back(frameOfRecord());
    }

    LineReader &m_reader;
    TableLayout m_layout;
    RowCollector &m_rows;
    CollectedColumns m_chosen;
    CsvRecord m_record;
    std::vector<float> m_values; ///< Of that record. Empty if its list is missing.
    std::vector<TextFrame> m_emptyRows; ///< Since the last row.
};

} // namespace

bool readDelimitedVectors(LineReader &reader, const ReadOptions &options, RowCollector &rows)
{
    std::optional<TableLayout> layout = findLayoutOfTable(reader, options.vectorColumn);
    if (!layout)
        return false;
    if (layout->values.count < 1 && options.vectorColumn.empty())
        throw fileError(reader.path(),
                        "holds no vectors: each row should be a label and then numbers. If a column has them, name it "
                        "with --vector-column");
    DelimitedReader(reader, std::move(*layout), rows).read(columnRequestIn(options));
    return true;
}

} // namespace alignscope
