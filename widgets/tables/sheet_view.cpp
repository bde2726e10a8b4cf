#include "widgets/tables/sheet_view.h"

#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <algorithm>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <set>

namespace alignscope {
namespace {

constexpr int cellMargin = 6;

int firstLineHeight(const QWidget &view)
{
    return view.fontMetrics().height() + 6;
}

/// Keeps a cell's text to the row's first line, and clear of its neighbours.
class FirstLineDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        QStyleOptionViewItem cell = option;
        initStyleOption(&cell, index);
        const QString text = std::exchange(cell.text, {});
        cell.widget->style()->drawControl(QStyle::CE_ItemViewItem, &cell, painter, cell.widget);
        const QRect line(cell.rect.left() + cellMargin, cell.rect.top(), cell.rect.width() - 2 * cellMargin,
                         firstLineHeight(*cell.widget));
        painter->setFont(cell.font);
        painter->setPen(cell.palette.color(QPalette::Text));
        painter->drawText(line, static_cast<int>(cell.displayAlignment),
                          painter->fontMetrics().elidedText(text, Qt::ElideRight, line.width()));
    }
};

} // namespace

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
    setItemDelegate(new FirstLineDelegate(this));
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    setMinimumHeight(60);
    verticalHeader()->hide();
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
    QPainter painter(viewport());
    if (m_model.rowCount() > 0) {
        paintFoldedColumns(painter);
        return;
    }
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(viewport()->rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     m_note.isEmpty() ? "No row fits the filter." : m_note);
}

void SheetView::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    fitColumns();
}

void SheetView::changeEvent(QEvent *event)
{
    QTableView::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        fitColumns();
}

QFont SheetView::smallFont() const
{
    QFont small = font();
    small.setPixelSize(fontInfo().pixelSize() - 1);
    return small;
}

void SheetView::paintFoldedColumns(QPainter &painter) const
{
    painter.setFont(smallFont());
    painter.setPen(palette().color(QPalette::Text));
    const QFontMetrics metrics = painter.fontMetrics();
    // The lines stand under a row's name, and not under a number before it.
    const int indent =
        !m_foldedLines.empty() && !m_model.isTextColumn(0) && m_model.isTextColumn(1) ? columnWidth(0) : 0;
    const int room = viewport()->width() - indent - 2 * cellMargin;
    for (int row = std::max(rowAt(0), 0);
         !m_foldedLines.empty() && row < m_model.rowCount() && rowViewportPosition(row) < viewport()->height(); ++row) {
        QPoint at(indent + cellMargin - horizontalOffset(),
                  rowViewportPosition(row) + firstLineHeight(*this) - 2 + metrics.ascent());
        painter.setOpacity(0.7);
        for (const std::vector<int> &line : m_foldedLines) {
            QStringList parts;
            for (const int column : line) {
                if (const QString value = m_model.index(row, column).data().toString(); !value.isEmpty())
                    parts.append(QString::fromStdString(m_model.titleOf(column)) + ": " + value);
            }
            painter.drawText(at, metrics.elidedText(parts.join("    "), Qt::ElideRight, room));
            at.ry() += metrics.height();
        }
        painter.setOpacity(0.1);
        painter.fillRect(0, rowViewportPosition(row) + rowHeight(row) - 1, viewport()->width(), 1,
                         painter.pen().color());
    }
}

int SheetView::headerWidth(int column) const
{
    const bool sorted = column == horizontalHeader()->sortIndicatorSection();
    return QFontMetrics(smallFont())
               .horizontalAdvance(QString::fromStdString(m_model.titleOf(column)) + (sorted ? " ↑" : ""))
        + 2 * cellMargin;
}

/// What its title and its first rows need, up to a limit.
int SheetView::neededWidth(int column) const
{
    const Sheet &sheet = *m_model.sheet();
    int text = column < std::ssize(sheet.widest)
        ? fontMetrics().horizontalAdvance(QString::fromStdString(sheet.widest[column]))
        : 0;
    QFont strong = font();
    strong.setWeight(QFont::DemiBold);
    for (int row = 0; row < std::min(m_model.rowCount(), 40); ++row)
        text = std::max(text,
                        QFontMetrics(m_model.keyAt(row).strong ? strong : font())
                            .horizontalAdvance(m_model.index(row, column).data().toString()));
    const int mostEms = std::ranges::count(sheet.foldable, column) > 0 ? 28 : sheet.dataColumns.empty() ? 20 : 13;
    return std::min(std::max(headerWidth(column), text + 2 * cellMargin + 1), mostEms * fontInfo().pixelSize());
}

/// Takes foldable columns out, by giving them no width, until the table's own columns fit.
void SheetView::foldColumns(std::vector<int> &widths, int room)
{
    const Sheet &sheet = *m_model.sheet();
    std::map<int, int> folded;
    for (const int column : sheet.foldable) {
        if (std::accumulate(widths.begin(), widths.begin() + std::ssize(sheet.formats), 0) > room)
            folded[column] = headerWidth(column) + std::exchange(widths[column], 0) - cellMargin;
    }
    // Rows that have extra lines anyway take a few columns of the data too. More are left to scroll.
    if (!folded.empty() && sheet.dataColumns.size() <= 4) {
        for (auto column = static_cast<int>(sheet.formats.size()); column < std::ssize(widths); ++column)
            folded[column] = headerWidth(column) + std::exchange(widths[column], 0) - cellMargin;
    }
    m_foldedLines.clear();
    int left = 0;
    for (const auto &[column, needed] : folded) {
        if (needed > left || column == std::ssize(sheet.formats)) {
            m_foldedLines.emplace_back();
            left = room;
        }
        m_foldedLines.back().push_back(column);
        left -= needed;
    }
    const auto lines = static_cast<int>(m_foldedLines.size());
    verticalHeader()->setDefaultSectionSize(firstLineHeight(*this) + lines * QFontMetrics(smallFont()).height()
                                            + (lines > 0 ? 3 : 0));
}

/// Each column gets what it needs, and the text columns share what is left.
void SheetView::fitColumns()
{
    if (!m_model.sheet())
        return;
    std::vector<int> widths(m_model.columnCount());
    for (int column = 0; column < m_model.columnCount(); ++column)
        widths[column] = neededWidth(column);
    const int room = width() - verticalScrollBar()->sizeHint().width() - 2;
    foldColumns(widths, room);
    std::vector<int> texts;
    for (int column = 0; column < m_model.columnCount(); ++column) {
        setColumnHidden(column, widths[column] == 0);
        if (widths[column] > 0 && m_model.isTextColumn(column))
            texts.push_back(column);
    }
    const int spare = room - std::accumulate(widths.begin(), widths.end(), 0);
    // A little too much is taken from the wide ones, and more is left to scroll.
    if (spare < 0)
        std::erase_if(texts, [&](int column) {
            return widths[column] < std::max(70, headerWidth(column) - spare / 2) || spare < -60;
        });
    for (const int column : spare < 0 ? texts : std::vector<int>())
        widths[column] += spare / static_cast<int>(texts.size());
    // The narrowest grow first, since only the first rows were measured.
    for (int pixel = 0; pixel < spare && !texts.empty(); ++pixel)
        ++widths[*std::ranges::min_element(texts, {}, [&](int column) { return widths[column]; })];
    for (int column = 0; column < m_model.columnCount(); ++column) {
        if (widths[column] > 0)
            setColumnWidth(column, widths[column]);
    }
}

} // namespace alignscope
