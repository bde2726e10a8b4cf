#include "core/io/vectors/row_collector.h"

#include "core/data/text.h"
#include "core/io/streams/limits.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

namespace alignscope {

RowCollector::RowCollector(const Path &path, Index maxRows, BlockHandler handler, bool wantsOrigin)
    : m_maxRows(maxRows), m_handler(std::move(handler)), m_wantsOrigin(wantsOrigin)
{
    m_table.name = path.string();
}

void RowCollector::begin(std::string format, Index width, std::optional<Index> rowsInFile, bool certain)
{
    beginWithoutWidth(std::move(format), certain ? rowsInFile : std::nullopt);
    setWidth(width);
    m_hint = rowsInFile;
}

void RowCollector::beginWithoutWidth(std::string format, std::optional<Index> certainRows)
{
    m_table.format = std::move(format);
    m_total = certainRows;
}

void RowCollector::setWidth(Index width)
{
    if (width < 1)
        throw fileError(m_table.name, "holds no vectors");
    if (width > limits::dimensions)
        throw fileError(m_table.name,
                        concat("has rows of ", counted(width, "dimension"), ", beyond the limit of ",
                               counted(limits::dimensions, "dimension")));
    m_width = width;
    m_table.vectors.setConstant(m_held, width, std::numeric_limits<float>::quiet_NaN());
}

Index RowCollector::wantedAtOnce() const
{
    return std::min(wanted(), (1 << 18) / std::max<Index>(width(), 1));
}

std::optional<Index> RowCollector::expected() const
{
    return m_total || m_hint ? std::optional(std::min(m_maxRows, m_total ? *m_total : *m_hint)) : std::nullopt;
}

void RowCollector::completeColumns()
{
    for (RawColumn &column : m_table.columns) {
        column.cells.resize(m_held);
        column.hasDecimalCommas = m_origin.separator == ';';
    }
}

void RowCollector::releaseVectors()
{
    const auto vectors = m_table.vectors.topRows(heldVectors());
    for (const auto row : vectors.rowwise()) {
        const double length = row.cast<double>().norm();
        m_lengths.push_back(std::isfinite(length) ? static_cast<float>(std::min<double>(length, FLT_MAX)) : NAN);
    }
}

void RowCollector::completeBlock()
{
    m_table.vectors.conservativeResize(heldVectors(), Eigen::NoChange);
    if (m_keepsOnlyLengths) {
        releaseVectors();
        m_table.vectors = MatrixMap(m_lengths.data(), m_held, 1);
    }
    completeColumns();
    m_origin.ownColumns = m_table.columns.size();
    m_labeller(m_table, m_handedOn);
}

void RowCollector::handOn()
{
    const std::string ownLabelColumn = m_table.labelColumn;
    completeBlock();
    m_handler(m_table);
    m_table.labels.clear();
    m_table.labelColumn = ownLabelColumn;
    m_table.columns.resize(m_origin.ownColumns);
    for (RawColumn &column : m_table.columns)
        column.cells = {};
    m_cellBytes = 0;
    m_origin.frames.clear();
    m_origin.batches.clear();
    m_handedOn += std::exchange(m_held, 0);
}

MatrixSpan RowCollector::add(Index rows)
{
    constexpr Index blockValues = 1 << 21;
    const bool isFull = m_handler ? m_held * (width() + std::ssize(m_table.columns)) + m_cellBytes / 4 >= blockValues
                                  : m_keepsOnlyLengths && heldVectors() * width() >= blockValues;
    if (isFull && width() > 0) {
        if (m_summaries)
            m_summaries->add(m_table.vectors.topRows(heldVectors()));
        m_handler ? handOn() : releaseVectors();
    }
    // Memory follows what has arrived, so a header that promises too much costs nothing.
    if (const Index needed = heldVectors() + rows; needed > m_table.vectors.rows()) {
        const Index promised = expected().value_or(0) - m_handedOn;
        m_table.vectors.conservativeResize(needed <= promised ? std::min(promised, 2 * needed) : needed + needed / 4,
                                           Eigen::NoChange);
    }
    m_heldBeforeAdd = std::exchange(m_held, m_held + rows);
    return m_table.vectors.middleRows(heldVectors() - rows, rows);
}

void RowCollector::addMissing(Index rows)
{
    add(rows).setConstant(std::numeric_limits<float>::quiet_NaN());
}

size_t RowCollector::addColumn(const std::string &name)
{
    if (m_table.columns.size() == limits::columns)
        throw tooManyColumns(m_table.name);
    m_table.columns.push_back({unusedColumnName(name, m_table.columns)});
    return m_table.columns.size() - 1;
}

void RowCollector::addCell(size_t column, Cell cell)
{
    CellList &cells = m_table.columns[column].cells;
    m_cellBytes += cell.type == Cell::Type::Missing ? 0 : static_cast<Index>(sizeof cell + cell.text.size());
    // Of a key that JSON repeats, the last value holds.
    cells.resize(std::clamp(static_cast<Index>(cells.size()), m_heldBeforeAdd, m_held - 1));
    cells.push_back(std::move(cell));
}

void RowCollector::setVectorColumn(std::string name, std::vector<std::string> candidates)
{
    if (std::find(candidates.begin(), candidates.end(), name) == candidates.end())
        candidates.push_back(name);
    m_table.vectorColumn = std::move(name);
    m_table.vectorCandidates = std::move(candidates);
}

void RowCollector::warn(std::string_view message)
{
    m_table.warnings.push_back(concat(m_table.name, ": ", message));
}

void RowCollector::dropSummaryRows()
{
    const Index rows = m_summaries->countAtEnd(m_table.name, m_table.vectors.topRows(heldVectors()));
    if (rows == 0)
        return;
    std::string label;
    for (const RawColumn &column : m_table.columns) {
        if (column.name == m_table.labelColumn)
            label = concat(", ", inQuotes(column.cells[m_held - rows].text), ',');
    }
    warn(concat("row ", count() - rows + 1, label, rows > 1 ? " and what follows hold" : " holds",
                " the totals or the means of the rows above, and ", rows > 1 ? "were" : "was", " left out"));
    m_held -= rows;
}

VectorTable RowCollector::finish()
{
    if (count() == 0)
        throw NoRows(fileError(m_table.name, "holds no vectors"));
    if (width() == 0)
        throw fileError(m_table.name,
                        concat("holds no vectors: ", inQuotes(m_table.vectorColumn), " is missing in every row"));
    if (m_summaries && wanted() > 0)
        dropSummaryRows();
    if (wanted() > 0)
        m_total = count();
    if (m_handler) {
        handOn();
        m_table.vectors.resize(0, Eigen::NoChange);
    } else {
        completeBlock();
    }
    return std::move(m_table);
}

std::vector<RawColumn> RowCollector::takeColumns()
{
    completeColumns();
    return std::move(m_table.columns);
}

Error tooManyColumns(const Path &path)
{
    return fileError(path,
                     concat("has more than ", counted(limits::columns, "column"), " besides its vectors, the limit"));
}

std::string unusedColumnName(const std::string &name, const std::vector<RawColumn> &columns)
{
    const auto isTaken = [&](const std::string &one) {
        return std::any_of(columns.begin(), columns.end(), [&](const RawColumn &column) { return column.name == one; });
    };
    std::string unused = name.empty() ? concat("column ", columns.size() + 1) : name;
    // After "(2)", the column's own number ends the search at once, however many share the name.
    for (size_t number = 2; isTaken(unused); number = std::max(number, columns.size()) + 1)
        unused = concat(name.empty() ? "column" : name, " (", number, ')');
    return unused;
}

} // namespace alignscope
