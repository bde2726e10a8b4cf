#pragma once

#include "core/data/embedding_set.h"
#include "core/io/streams/files.h"
#include "core/io/tables/summary_rows.h"
#include "core/io/tables/table_origin.h"

#include <functional>
#include <optional>

namespace alignscope {

/// The file is whole, but has no rows.
class NoRows : public Error
{
public:
    explicit NoRows(const Error &error) : Error(error) { }
};

/// Where every reader puts its rows. It keeps them all, or hands them on in blocks of a few megabytes.
class RowCollector
{
public:
    /// Completes a block's labels and columns from other files.
    using Labeller = std::function<void(VectorTable &block, Index firstRow)>;
    using BlockHandler = std::function<void(VectorTable &block)>;

    RowCollector(const Path &path, Index maxRows, BlockHandler handler, bool wantsOrigin = false);

    /// `rowsInFile` is only a hint unless it is `certain`. Throws Error for a width beyond the limit.
    void begin(std::string format, Index width, std::optional<Index> rowsInFile = {}, bool certain = false);
    /// For a table whose first vectors may be missing: until setWidth(), only addMissing() adds rows.
    void beginWithoutWidth(std::string format, std::optional<Index> certainRows = {});
    void setWidth(Index width);
    Index width() const { return m_width; }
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

    /// Room for more rows, until the next call. Their labels, cells and origin are to follow before that.
    MatrixSpan add(Index rows);
    void addMissing(Index rows);
    /// A file with labels gives one for each row, unless it names a column for them.
    void addLabel(std::string label) { m_table.labels.push_back(std::move(label)); }

    /// Returns its index. A name that is empty or taken is changed. Throws Error beyond the limit.
    size_t addColumn(const std::string &name);
    /// For the next of the last add()'s rows that lacks one. Cells that are left out count as missing.
    void addCell(size_t column, Cell cell);
    void setLabelColumn(size_t column) { m_table.labelColumn = m_table.columns[column].name; }
    void setVectorColumn(std::string name, std::vector<std::string> candidates);
    void setDimensionNames(std::vector<std::string> names) { m_table.dimensionNames = std::move(names); }
    /// For a table of plain columns: see SummaryRows.
    void leaveOutSummaryRows()
    {
        if (!m_keepsSummaries)
            m_summaries.emplace();
    }
    /// For a part of a table, whose last row is not the table's. It overrules that.
    void keepSummaryRows() { m_keepsSummaries = true; }

    /// Whether all rows will be in memory at once.
    bool keepsVectors() const { return !m_handler && !m_keepsOnlyLengths; }
    /// finish() will give each row's length in place of its vector, which is NaN or 0 for one that cannot be used.
    void keepOnlyLengths() { m_keepsOnlyLengths = true; }

    /// Whether the origin's frames and batches are wanted. Readers fill in the rest of it in any case.
    bool wantsOrigin() const { return m_wantsOrigin; }
    TableOrigin &origin() { return m_origin; }

    /// The message follows the file's name.
    void warn(std::string_view message);
    /// Another file's, with its name.
    void passOn(const std::vector<std::string> &warnings)
    {
        m_table.warnings.insert(m_table.warnings.end(), warnings.begin(), warnings.end());
    }

    /// All rows, or with a handler none, and the format and the warnings. Throws Error if there were no rows.
    VectorTable finish();
    /// In place of finish(), for a table that is read for its columns alone.
    std::vector<RawColumn> takeColumns();

private:
    void completeColumns();
    void completeBlock();
    void handOn();
    void releaseVectors();
    void dropSummaryRows();
    Index heldVectors() const { return m_held - std::ssize(m_lengths); }

    Index m_maxRows;
    BlockHandler m_handler;
    bool m_wantsOrigin;
    Labeller m_labeller;
    VectorTable m_table;
    TableOrigin m_origin;
    std::optional<SummaryRows> m_summaries;
    bool m_keepsSummaries = false;
    bool m_keepsOnlyLengths = false;
    std::vector<float> m_lengths; ///< Of the rows whose vectors were released.
    Index m_width = 0;
    Index m_cellBytes = 0; ///< Of the rows that are held.
    Index m_held = 0;
    Index m_heldBeforeAdd = 0;
    Index m_handedOn = 0;
    std::optional<Index> m_hint;
    std::optional<Index> m_total;
};

Error tooManyColumns(const Path &path);

/// The name, or "column N" for an empty one, with " (2)" or the like after it if `columns` have it already.
std::string unusedColumnName(const std::string &name, const std::vector<RawColumn> &columns);

} // namespace alignscope
