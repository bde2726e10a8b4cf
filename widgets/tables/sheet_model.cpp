#include "widgets/tables/sheet_model.h"

#include "core/data/text.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"

#include <algorithm>
#include <cmath>

namespace alignscope {
namespace {

QString cellText(const Table::Cell &cell, Sheet::Format format)
{
    if (const auto *text = std::get_if<std::string>(&cell))
        return QString::fromStdString(*text);
    const double value = std::get<double>(cell);
    if (std::isnan(value))
        return {};
    if (format == Sheet::Format::Percent || format == Sheet::Format::ExactPercent)
        return QString::number(100 * value, 'f', format == Sheet::Format::Percent ? 0 : 1) + '%';
    return QString::number(value, 'f', format == Sheet::Format::Whole ? 0 : format == Sheet::Format::Tenths ? 1 : 2);
}

/// An empty number counts as the lowest.
bool isLess(const Table::Cell &a, const Table::Cell &b)
{
    const auto *x = std::get_if<double>(&a);
    const auto *y = std::get_if<double>(&b);
    return x != nullptr && y != nullptr ? *x < *y || (std::isnan(*x) && !std::isnan(*y)) : a < b;
}

} // namespace

void SheetModel::setSheet(SheetPtr sheet)
{
    beginResetModel();
    m_sheet = std::move(sheet);
    rebuild();
    endResetModel();
}

void SheetModel::setFilter(Filter filter)
{
    m_filter = std::move(filter);
    m_filter.text = foldCase(trimmed(m_filter.text));
    setSheet(m_sheet);
}

void SheetModel::setSelection(SelectionPtr selection, bool refilter)
{
    m_selection = std::move(selection);
    if (refilter && m_filter.selectedOnly)
        setSheet(m_sheet);
    else if (rowCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1), {Qt::BackgroundRole});
}

void SheetModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column;
    m_rising = order == Qt::AscendingOrder;
    setSheet(m_sheet);
}

bool SheetModel::isSelected(const Sheet::Key &key) const
{
    return m_selection
        && (m_selection->holds({Side::Source, key.rows.source}) || m_selection->holds({Side::Target, key.rows.target}));
}

void SheetModel::rebuild()
{
    m_order.clear();
    for (size_t row = 0; m_sheet && row < m_sheet->keys.size(); ++row) {
        const Sheet::Key &key = m_sheet->keys[row];
        if ((m_filter.tags == 0 || (key.tags & m_filter.tags) != 0) && (!m_filter.selectedOnly || isSelected(key))
            && key.text.find(m_filter.text) != std::string::npos)
            m_order.push_back(row);
    }
    if (m_sortColumn < 0 || m_sortColumn >= columnCount())
        return;
    const auto &rows = m_sheet->table.rows;
    std::stable_sort(m_order.begin(), m_order.end(), [&](size_t a, size_t b) {
        return isLess(rows[m_rising ? a : b][m_sortColumn], rows[m_rising ? b : a][m_sortColumn]);
    });
}

int SheetModel::find(const std::function<bool(const Sheet::Key &)> &test) const
{
    for (int row = 0; row < rowCount(); ++row) {
        if (test(keyAt(row)))
            return row;
    }
    return -1;
}

int SheetModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_order.size());
}

int SheetModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() || !m_sheet ? 0 : static_cast<int>(m_sheet->formats.size());
}

QVariant SheetModel::alignment(int column) const
{
    return QVariant::fromValue(Qt::AlignVCenter
                               | (m_sheet->formats[column] == Sheet::Format::Text ? Qt::AlignLeft : Qt::AlignRight));
}

QVariant SheetModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Sheet::Format format = m_sheet->formats[index.column()];
    switch (role) {
    case Qt::DisplayRole:
        return cellText(cellsAt(index.row())[index.column()], format);
    case Qt::ToolTipRole:
        return format == Sheet::Format::Text && !index.data().toString().isEmpty()
            ? plainTooltip(index.data().toString())
            : QVariant();
    case Qt::TextAlignmentRole:
        return alignment(index.column());
    case Qt::BackgroundRole:
        return isSelected(keyAt(index.row())) ? theme::withAlpha(theme::marker, 0.14) : QVariant();
    case Qt::FontRole:
        return keyAt(index.row()).strong ? theme::font(13, QFont::DemiBold) : QVariant();
    default:
        return {};
    }
}

QVariant SheetModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    if (role == Qt::TextAlignmentRole)
        return alignment(section);
    if (role != Qt::DisplayRole)
        return {};
    return QString::fromStdString(m_sheet->table.header[section])
        + (section != m_sortColumn ? ""
               : m_rising          ? " ↑"
                                   : " ↓");
}

} // namespace alignscope
