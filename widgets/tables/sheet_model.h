#pragma once

#include "core/data/lexicon.h"
#include "core/io/streams/table.h"
#include "widgets/common/selection.h"

#include <QAbstractTableModel>

#include <functional>
#include <memory>

namespace alignscope {

/// A table to show, made in a worker.
struct Sheet
{
    enum class Format { Text, Whole, Decimal, Tenths, Percent, ExactPercent };

    /// What a row stands for.
    struct Key
    {
        RowPair rows{-1, -1}; ///< Of the two sides, where it has them.
        int tags = 0; ///< Bits, for filtering.
        std::string text = {}; ///< What the filter searches, with case folded.
        bool strong = false;
    };

    Table table;
    std::vector<Format> formats;
    std::vector<Key> keys = {};
    std::vector<std::string> widest =
        {}; ///< Text that each column must have room for, where its first rows do not show it.
};
using SheetPtr = std::shared_ptr<const Sheet>;

/// Sorts and filters a Sheet itself: a proxy model would take ten times as long over 20,000 rows.
class SheetModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    struct Filter
    {
        std::string text = {};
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
    const std::vector<Table::Cell> &cellsAt(int row) const { return m_sheet->table.rows[m_order[row]]; }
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
    void rebuild();

    SheetPtr m_sheet;
    SelectionPtr m_selection;
    Filter m_filter;
    int m_sortColumn = -1;
    bool m_rising = true;
    std::vector<size_t> m_order;
};

} // namespace alignscope
