#include "core/io/vectors/row_collector.h"

#include "core/data/text.h"
#include "core/io/streams/limits.h"

#include <algorithm>
#include <utility>

namespace alignscope {

RowCollector::RowCollector(const Path &path, Index maxRows, BlockHandler handler)
    : m_maxRows(maxRows), m_handler(std::move(handler))
{
    m_table.name = path.string();
}

void RowCollector::begin(std::string format, Index width, std::optional<Index> rowsInFile, bool certain)
{
    if (width < 1)
        throw fileError(m_table.name, "holds no vectors");
    if (width > limits::dimensions)
        throw fileError(m_table.name,
                        concat("has rows of ", counted(width, "dimension"), ", beyond the limit of ",
                               counted(limits::dimensions, "dimension")));
    m_table.format = std::move(format);
    m_table.vectors.resize(0, width);
    m_hint = rowsInFile;
    m_total = certain ? rowsInFile : std::nullopt;
}

Index RowCollector::wantedAtOnce() const
{
    return std::min(wanted(), (1 << 18) / m_table.vectors.cols());
}

std::optional<Index> RowCollector::expected() const
{
    return m_total || m_hint ? std::optional(std::min(m_maxRows, m_total ? *m_total : *m_hint)) : std::nullopt;
}

void RowCollector::label()
{
    m_table.vectors.conservativeResize(m_held, Eigen::NoChange);
    m_labeller(m_table, m_handedOn);
}

MatrixSpan RowCollector::add(Index rows)
{
    if (m_handler && m_held * m_table.vectors.cols() >= 1 << 21) {
        label();
        m_handler(m_table);
        m_table.labels.clear();
        m_handedOn += std::exchange(m_held, 0);
    }
    // Memory follows what has arrived, so a header that promises too much costs nothing.
    if (const Index needed = m_held + rows; needed > m_table.vectors.rows()) {
        const Index promised = expected().value_or(0) - m_handedOn;
        m_table.vectors.conservativeResize(needed <= promised ? std::min(promised, 2 * needed) : needed + needed / 4,
                                           Eigen::NoChange);
    }
    return m_table.vectors.middleRows(std::exchange(m_held, m_held + rows), rows);
}

void RowCollector::warn(std::string_view message)
{
    m_table.warnings.push_back(concat(m_table.name, ": ", message));
}

VectorTable RowCollector::finish()
{
    if (count() == 0)
        throw fileError(m_table.name, "holds no vectors");
    if (wanted() > 0)
        m_total = count();
    label();
    if (m_handler) {
        m_handler(m_table);
        m_table.labels.clear();
        m_table.vectors.resize(0, Eigen::NoChange);
    }
    return std::move(m_table);
}

} // namespace alignscope
