#pragma once

#include "core/data/embedding_set.h"
#include "core/io/streams/files.h"

#include <functional>
#include <optional>

namespace alignscope {

/// Where every reader puts its rows. It keeps them all, or hands them on in blocks of a few megabytes.
class RowCollector
{
public:
    /// Gives the labels of rows whose file has none.
    using Labeller = std::function<void(VectorTable &block, Index firstRow)>;
    using BlockHandler = std::function<void(VectorTable &block)>;

    RowCollector(const Path &path, Index maxRows, BlockHandler handler);

    /// `rowsInFile` is only a hint unless it is `certain`. Throws Error for a width beyond the limit.
    void begin(std::string format, Index width, std::optional<Index> rowsInFile = {}, bool certain = false);
    void setLabeller(Labeller labeller) { m_labeller = std::move(labeller); }

    /// Added so far.
    Index count() const { return m_handedOn + m_held; }
    Index wanted() const { return m_maxRows - count(); }
    /// As many as make a good block, but no more than are wanted.
    Index wantedAtOnce() const;
    /// How many the file has, if that is certain by now.
    std::optional<Index> total() const { return m_total; }
    /// How many will have been added in the end, if the file is as it says.
    std::optional<Index> expected() const;

    /// Room for more rows, until the next call. A file with labels gives one for each.
    MatrixSpan add(Index rows);
    void addLabel(std::string label) { m_table.labels.push_back(std::move(label)); }
    /// The message follows the file's name.
    void warn(std::string_view message);

    /// All rows, or with a handler none, and the format and the warnings. Throws Error if there were no rows.
    VectorTable finish();

private:
    void label();

    Index m_maxRows;
    BlockHandler m_handler;
    Labeller m_labeller;
    VectorTable m_table;
    Index m_held = 0;
    Index m_handedOn = 0;
    std::optional<Index> m_hint;
    std::optional<Index> m_total;
};

} // namespace alignscope
