#pragma once

#include "widgets/tables/sheet_model.h"

#include <QTableView>

class QLineEdit;

namespace alignscope {

/// A field for SheetModel::Filter::text, which explains itself.
QLineEdit *makeFilterField(const QString &name);

/// A Sheet that can be sorted, filtered and copied, and that shares its selection with the other views.
class SheetView : public QTableView
{
    Q_OBJECT

public:
    explicit SheetView(const QString &name, QWidget *parent = nullptr);

    /// The row that was current stays so if it is still listed, and otherwise its place does.
    void setSheet(SheetPtr sheet);
    /// Shown in place of the rows.
    void setNote(const QString &text);
    /// Tints the rows of a selection that any view made, and makes its focus the current row.
    void showSelection(const SelectionPtr &selection);

    SheetModel &rows() { return m_model; }
    std::vector<Sheet::Key> chosenKeys() const;

Q_SIGNALS:
    void picked(const alignscope::SelectionPtr &selection);

protected:
    void selectionChanged(const QItemSelection &selected, const QItemSelection &deselected) override;
    void changeEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    std::vector<int> chosenRows() const;
    void chooseQuietly(int row);
    void fitColumns();
    int neededWidth(int column) const;
    int headerWidth(int column) const;
    QFont smallFont() const;
    void foldColumns(std::vector<int> &widths, int room);
    void paintFoldedColumns(QPainter &painter) const;

    SheetModel m_model;
    QString m_note;
    std::vector<std::vector<int>> m_foldedLines; ///< The columns in each line under a row.
    SelectionPtr m_own; ///< What it last picked itself.
    bool m_quiet = false;
};

} // namespace alignscope
