#pragma once

#include "core/data/lexicon.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace alignscope {

class SheetView;

/// The induced dictionary, and the controls that correct it.
class DictionaryPanel : public QWidget
{
    Q_OBJECT

public:
    /// The bits of Sheet::Key::tags in its table.
    enum Tag { Suggested = 1, Known = 2, Rejected = 4, Open = 8 };
    enum class Ruling { Accept, Reject, Forget };

    DictionaryPanel(QAction *undo, QAction *redo, QAction *continueTraining, QWidget *parent = nullptr);

    SheetView &table() { return *m_table; }
    /// Under the fields for a pair. Without one, the fields are emptied for the next.
    void showProblem(const QString &text);
    /// Empties the filters and the fields, for other data.
    void reset();
    void setTerms(const Terms &terms);

    /// Lists only the rows that are most worth a pair.
    void listSuggested();

Q_SIGNALS:
    void judged(const alignscope::RowPairs &pairs, alignscope::DictionaryPanel::Ruling ruling);
    void typed(const QString &source, const QString &target);

private:
    QWidget *makeFilterRow();
    QWidget *makePairRow();
    QPushButton *makeRulingButton(const QString &text, Qt::Key key, const QString &help, Ruling ruling);

    SheetView *m_table;
    QLineEdit *m_filter;
    QComboBox *m_kind;
    QLineEdit *m_source;
    QLineEdit *m_target;
    QLabel *m_problem;
};

} // namespace alignscope
