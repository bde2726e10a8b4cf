#include "widgets/tables/sheet_model.h"

#include "core/data/text.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"

#include <algorithm>
#include <cmath>

namespace alignscope {
namespace {

QString formatted(const Table::Cell &cell, Sheet::Format format)
{
    if (const auto *text = std::get_if<std::string>(&cell))
        return QString::fromStdString(*text);
    const double value = std::get<double>(cell);
    if (std::isnan(value))
        return {};
    if (format == Sheet::Format::Percent || format == Sheet::Format::ExactPercent)
        return QString::number(100 * value, 'f', format == Sheet::Format::Percent ? 0 : 1) + '%';
    return QString::number(value, 'f',
                           format == Sheet::Format::Whole             ? 0
                               : format == Sheet::Format::Tenths      ? 1
                               : format == Sheet::Format::Thousandths ? 3
                                                                      : 2);
}

/// An empty number counts as the lowest.
bool isLess(const Table::Cell &a, const Table::Cell &b)
{
    const auto *x = std::get_if<double>(&a);
    const auto *y = std::get_if<double>(&b);
    return x != nullptr && y != nullptr ? *x < *y || (std::isnan(*x) && !std::isnan(*y)) : a < b;
}

} // namespace

void Sheet::addDataColumns(const EmbeddingSetPtr &set, Side side, const std::string &prefix)
{
    for (const Column &column : set->columns()) {
        dataColumns.push_back({prefix + displayText(column.name()), side, {set, &column}});
        for (Key &key : keys)
            key.text.append(1, '\n').append(foldCase(column.text(rowOn(key.rows, side))));
    }
}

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

const Sheet::DataColumn *SheetModel::dataColumn(int column) const
{
    const Index own = std::ssize(m_sheet->formats);
    return column < own ? nullptr : &m_sheet->dataColumns[column - own];
}

std::string SheetModel::titleOf(int column) const
{
    return dataColumn(column) != nullptr ? dataColumn(column)->title : m_sheet->table.header[column];
}

bool SheetModel::isTextColumn(int column) const
{
    return dataColumn(column) != nullptr ? dataColumn(column)->values->kind() != Column::Kind::Number
                                         : m_sheet->formats[column] == Sheet::Format::Text;
}

std::vector<Table::Cell> SheetModel::cellsAt(int row) const
{
    std::vector<Table::Cell> cells = m_sheet->table.rows[m_order[row]];
    for (const auto &[title, side, values] : m_sheet->dataColumns) {
        // As text, a negative number would be guarded like a formula.
        const Index place = rowOn(keyAt(row).rows, side);
        cells.push_back(values->number(place) < 0 ? Table::Cell(values->number(place))
                                                  : displayText(values->text(place)));
    }
    return cells;
}

/// The filter's text is taken for conditions only if each of them names a data column.
std::function<bool(const Sheet::Key &)> SheetModel::textFilter() const
{
    const std::vector<ColumnCondition> conditions = parseConditions(m_filter.text);
    std::vector<const Sheet::DataColumn *> tested;
    for (const ColumnCondition &condition : conditions) {
        const auto found = std::find_if(m_sheet->dataColumns.begin(), m_sheet->dataColumns.end(),
                                        [&](const auto &column) { return column.title == condition.columnName(); });
        if (found != m_sheet->dataColumns.end())
            tested.push_back(&*found);
    }
    if (conditions.empty() || tested.size() < conditions.size())
        return [part = foldCase(trimmed(m_filter.text))](const Sheet::Key &key) {
            return key.text.find(part) != std::string::npos;
        };
    return [=](const Sheet::Key &key) {
        for (size_t i = 0; i < conditions.size(); ++i) {
            if (!conditions[i].holds(*tested[i]->values, rowOn(key.rows, tested[i]->side)))
                return false;
        }
        return true;
    };
}

/// Compares two of the sheet's rows by the sort column.
bool SheetModel::isBefore(size_t a, size_t b) const
{
    const Sheet::DataColumn *column = dataColumn(m_sortColumn);
    if (column == nullptr)
        return isLess(m_sheet->table.rows[a][m_sortColumn], m_sheet->table.rows[b][m_sortColumn]);
    const Column &values = *column->values;
    const Index first = rowOn(m_sheet->keys[a].rows, column->side);
    const Index second = rowOn(m_sheet->keys[b].rows, column->side);
    return std::isnan(values.number(first)) && std::isnan(values.number(second))
        ? values.text(first) < values.text(second)
        : isLess(values.number(first), values.number(second));
}

void SheetModel::rebuild()
{
    m_order.clear();
    if (!m_sheet)
        return;
    const auto fitsText = textFilter();
    for (size_t row = 0; row < m_sheet->keys.size(); ++row) {
        const Sheet::Key &key = m_sheet->keys[row];
        if ((m_filter.tags == 0 || (key.tags & m_filter.tags) != 0) && (!m_filter.selectedOnly || isSelected(key))
            && fitsText(key))
            m_order.push_back(row);
    }
    if (m_sortColumn >= 0 && m_sortColumn < columnCount())
        std::stable_sort(m_order.begin(), m_order.end(),
                         [this](size_t a, size_t b) { return m_rising ? isBefore(a, b) : isBefore(b, a); });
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
    return parent.isValid() || !m_sheet ? 0 : static_cast<int>(m_sheet->formats.size() + m_sheet->dataColumns.size());
}

QVariant SheetModel::alignment(int column) const
{
    return QVariant::fromValue(Qt::AlignVCenter | (isTextColumn(column) ? Qt::AlignLeft : Qt::AlignRight));
}

QVariant SheetModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};

    switch (role) {
    case Qt::DisplayRole:
        if (const Sheet::DataColumn *column = dataColumn(index.column()))
            return cellText(column->values->text(rowOn(keyAt(index.row()).rows, column->side)));
        return formatted(m_sheet->table.rows[m_order[index.row()]][index.column()], m_sheet->formats[index.column()]);
    case Qt::ToolTipRole:
        return isTextColumn(index.column()) && !index.data().toString().isEmpty()
            ? plainTooltip(index.data().toString())
            : QVariant();
    case Qt::TextAlignmentRole:
        return alignment(index.column());
    case Qt::BackgroundRole:
        return isSelected(keyAt(index.row())) ? theme::withAlpha(theme::marker, 0.14) : QVariant();
    case Qt::ForegroundRole:
        return keyAt(index.row()).alertColumn == index.column() ? theme::vermilion : QVariant();
    case Qt::FontRole: {
        QFont strong;
        strong.setWeight(QFont::DemiBold);
        return keyAt(index.row()).strong ? strong : QVariant();
    }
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
    return QString::fromStdString(titleOf(section)) + (section != m_sortColumn ? "" : m_rising ? " ↑" : " ↓");
}

} // namespace alignscope
