#include "widgets/tables/sheet_view.h"

#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QScrollBar>

#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>
#include <set>

namespace alignscope {

QLineEdit *makeFilterField(const QString &name)
{
    QLineEdit *field = makeField(name, "Filter by text, or as column=value");
    field->setToolTip(plainTooltip("Any part of a label or a value. Or conditions on the columns of the data, as in\n"
                                   "cell_type=H1; year>=2020; target.cell_type!=H1"));
    return field;
}

SheetView::SheetView(const QString &name, QWidget *parent) : QTableView(parent)
{
    setObjectName(name);
    setAccessibleName(name);
    setModel(&m_model);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    setMinimumHeight(60);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(22);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setMinimumSectionSize(20);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, &SheetView::fitColumns);
}

void SheetView::setSheet(SheetPtr sheet)
{
    const int place = currentIndex().row();
    const RowPair current = place < 0 ? RowPair() : m_model.keyAt(place).rows;
    const int scrolled = verticalScrollBar()->value();
    m_note.clear();
    m_model.setSheet(std::move(sheet));
    fitColumns();
    updateGeometries();
    verticalScrollBar()->setValue(scrolled);
    if (place < 0)
        return;
    const int found = m_model.find([&](const Sheet::Key &key) { return key.rows == current; });
    chooseQuietly(found >= 0 ? found : std::min(place, m_model.rowCount() - 1));
}

void SheetView::setNote(const QString &text)
{
    m_model.setSheet({});
    m_note = text;
    setAccessibleDescription(text);
    viewport()->update();
}

void SheetView::chooseQuietly(int row)
{
    m_quiet = true;
    clearSelection();
    setCurrentIndex(m_model.index(row, 0));
    m_quiet = false;
}

void SheetView::showSelection(const SelectionPtr &selection)
{
    const bool own = selection && selection == m_own;
    m_model.setSelection(selection, !own);
    if (own)
        return;
    const std::optional<SideRow> focus = selection ? selection->focus : std::nullopt;
    chooseQuietly(
        !focus ? -1 : m_model.find([&](const Sheet::Key &key) { return rowOn(key.rows, focus->side) == focus->row; }));
}

std::vector<int> SheetView::chosenRows() const
{
    std::set<int> chosen;
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            chosen.insert(row);
    }
    return {chosen.begin(), chosen.end()};
}

std::vector<Sheet::Key> SheetView::chosenKeys() const
{
    std::vector<Sheet::Key> keys;
    for (const int row : chosenRows())
        keys.push_back(m_model.keyAt(row));
    return keys;
}

void SheetView::selectionChanged(const QItemSelection &selected, const QItemSelection &deselected)
{
    QTableView::selectionChanged(selected, deselected);
    const std::vector<Sheet::Key> keys = chosenKeys();
    if (m_quiet || keys.empty())
        return;
    // One row stands for its source row, whose partner the inspector then shows.
    Selection chosen{{}, SideRow{Side::Source, keys.front().rows.source}};
    for (const Sheet::Key &key : keys) {
        chosen.rows.source.push_back(key.rows.source);
        if (keys.size() > 1 && key.rows.target >= 0)
            chosen.rows.target.push_back(key.rows.target);
    }
    for (const Side side : bothSides) {
        Indices &rows = chosen.rows[side];
        std::sort(rows.begin(), rows.end());
        rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    }
    Q_EMIT picked(m_own = std::make_shared<const Selection>(std::move(chosen)));
}

void SheetView::keyPressEvent(QKeyEvent *event)
{
    if (event != QKeySequence::Copy || !m_model.sheet()) {
        QTableView::keyPressEvent(event);
        return;
    }
    Table table;
    for (int column = 0; column < m_model.columnCount(); ++column)
        table.header.push_back(m_model.titleOf(column));
    for (const int row : chosenRows())
        table.rows.push_back(m_model.cellsAt(row));
    QGuiApplication::clipboard()->setText(QString::fromStdString(tableText(table, '\t')));
}

void SheetView::paintEvent(QPaintEvent *event)
{
    QTableView::paintEvent(event);
    if (m_model.rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(viewport()->rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     m_note.isEmpty() ? "No row fits the filter." : m_note);
}

void SheetView::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    fitColumns();
}

/// Each column gets what its first rows need, and the text columns share what is left.
void SheetView::fitColumns()
{
    std::vector<int> widths;
    std::vector<int> headerWidths;
    std::vector<int> texts;
    for (int column = 0; column < m_model.columnCount(); ++column) {
        int width = QFontMetrics(theme::font(12))
                        .horizontalAdvance(QString::fromStdString(m_model.titleOf(column))
                                           + (column == horizontalHeader()->sortIndicatorSection() ? " ↑" : ""));
        headerWidths.push_back(width + 10);
        for (int row = 0; row < std::min(m_model.rowCount(), 40); ++row)
            width = std::max(width, fontMetrics().horizontalAdvance(m_model.index(row, column).data().toString()) + 2);
        if (column < std::ssize(m_model.sheet()->widest))
            width = std::max(
                width, fontMetrics().horizontalAdvance(QString::fromStdString(m_model.sheet()->widest[column])) + 2);
        widths.push_back(std::min(width + 10, m_model.sheet()->dataColumns.empty() ? 260 : 160));
        if (m_model.isTextColumn(column))
            texts.push_back(column);
    }
    const int spare =
        width() - verticalScrollBar()->sizeHint().width() - 2 - std::accumulate(widths.begin(), widths.end(), 0);
    // A little too much is taken from the wide ones, and more is left to scroll.
    if (spare < 0)
        std::erase_if(texts, [&](int column) {
            return widths[column] < std::max(70, headerWidths[column] - spare / 2) || spare < -60;
        });
    for (const int column : texts)
        widths[column] += spare / static_cast<int>(texts.size());
    for (int column = 0; column < m_model.columnCount(); ++column)
        setColumnWidth(column, widths[column]);
}

} // namespace alignscope
