#pragma once

#include "core/analysis/row_filter.h"
#include "core/data/lexicon.h"
#include "core/io/streams/table.h"
#include "widgets/common/selection.h"

#include <QAbstractTableModel>

#include <functional>
#include <memory>

namespace alignscope {

/// A table to show, made in a job.
struct Sheet
{
    enum class Format { Text, Whole, Decimal, Tenths, Thousandths, Percent, ExactPercent };

    /// What a row stands for.
    struct Key
    {
        RowPair rows{-1, -1}; ///< Of the two sides, where it has them.
        int tags = 0; ///< Bits, for filtering.
        std::string text = {}; ///< What the filter searches, with case folded.
        bool strong = false;
        int alertColumn = -1; ///< The cell that tells of a fault, if any.
    };

    /// A column of the data, shown after the table's own. Its cells are read as they are needed, by each row's key.
    struct DataColumn
    {
        std::string title; ///< Filters name it by this too.
        Side side;
        std::shared_ptr<const Column> values;
    };

    /// Adds all columns of that side, each under its name after `prefix`, and their values to the keys' text.
    void addDataColumns(const EmbeddingSetPtr &set, Side side, const std::string &prefix = {});

    Table table;
    std::vector<Format> formats;
    std::vector<Key> keys = {};
    std::vector<std::string> widest =
        {}; ///< Text that each column must have room for, where its first rows do not show it.
    std::vector<DataColumn> dataColumns = {};
    /// Columns that go into smaller lines under each row where the panel is too narrow, in the order in which they go.
    std::vector<int> foldable = {};
};
using SheetPtr = std::shared_ptr<const Sheet>;

/// Sorts and filters a Sheet itself: a proxy model would take ten times as long over 20,000 rows.
class SheetModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    struct Filter
    {
        std::string text =
            {}; ///< A part of a key's text, or conditions on data columns as parseConditions() takes them.

        int tags = 0; ///< If any, a row needs one of them.
        bool selectedOnly = false;
    };

    using QAbstractTableModel::QAbstractTableModel;

    /// May be null.
    void setSheet(SheetPtr sheet);
    const SheetPtr &sheet() const { return m_sheet; }
    void setFilter(Filter filter);
    /// Its rows are tinted. Without `refilter`, the rows that are listed stay.
    void setSelection(SelectionPtr selection, bool refilter);

    const Sheet::Key &keyAt(int row) const { return m_sheet->keys[m_order[row]]; }
    /// Of all columns, for copying.
    std::vector<Table::Cell> cellsAt(int row) const;
    std::string titleOf(int column) const;
    bool isTextColumn(int column) const;
    /// The first listed row that passes the test, or −1.
    int find(const std::function<bool(const Sheet::Key &)> &test) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    bool isSelected(const Sheet::Key &key) const;
    QVariant alignment(int column) const;
    /// Null for one of the table's own.
    const Sheet::DataColumn *dataColumn(int column) const;
    bool isBefore(size_t a, size_t b) const;
    std::function<bool(const Sheet::Key &)> textFilter() const;
    void rebuild();

    SheetPtr m_sheet;
    SelectionPtr m_selection;
    Filter m_filter;
    int m_sortColumn = -1;
    bool m_rising = true;
    std::vector<size_t> m_order;
};

} // namespace alignscope
