#include "core/io/vectors/row_collector.h"

#include "core/data/text.h"
#include "core/io/streams/limits.h"

#include <algorithm>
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

void RowCollector::completeBlock()
{
    m_table.vectors.conservativeResize(m_held, Eigen::NoChange);
    for (RawColumn &column : m_table.columns)
        column.cells.resize(m_held);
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
        column.cells.clear();
    m_origin.frames.clear();
    m_origin.batches.clear();
    m_handedOn += std::exchange(m_held, 0);
}

MatrixSpan RowCollector::add(Index rows)
{
    // A cell of text takes about as much memory as 32 values.
    if (m_handler && width() > 0 && m_held * (width() + 32 * std::ssize(m_table.columns)) >= 1 << 21)
        handOn();
    // Memory follows what has arrived, so a header that promises too much costs nothing.
    if (const Index needed = m_held + rows; needed > m_table.vectors.rows()) {
        const Index promised = expected().value_or(0) - m_handedOn;
        m_table.vectors.conservativeResize(needed <= promised ? std::min(promised, 2 * needed) : needed + needed / 4,
                                           Eigen::NoChange);
    }
    m_heldBeforeAdd = std::exchange(m_held, m_held + rows);
    return m_table.vectors.middleRows(m_heldBeforeAdd, rows);
}

void RowCollector::addMissing(Index rows)
{
    add(rows).setConstant(std::numeric_limits<float>::quiet_NaN());
}

size_t RowCollector::addColumn(const std::string &name)
{
    if (m_table.columns.size() == limits::columns)
        throw fileError(
            m_table.name,
            concat("has more than ", counted(limits::columns, "column"), " besides its vectors, the limit"));
    m_table.columns.push_back({unusedColumnName(name, m_table.columns)});
    return m_table.columns.size() - 1;
}

std::vector<Cell> &RowCollector::cellsOf(size_t column)
{
    std::vector<Cell> &cells = m_table.columns[column].cells;
    cells.resize(m_heldBeforeAdd);
    return cells;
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

VectorTable RowCollector::finish()
{
    if (count() == 0 || width() == 0)
        throw fileError(m_table.name,
                        count() == 0
                            ? "holds no vectors"
                            : concat("holds no vectors: ", inQuotes(m_table.vectorColumn), " is missing in every row"));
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
    for (RawColumn &column : m_table.columns)
        column.cells.resize(m_held);
    return std::move(m_table.columns);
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
