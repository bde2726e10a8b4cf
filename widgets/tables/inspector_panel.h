#pragma once

#include "core/retrieve/retrieval.h"
#include "widgets/common/selection.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QTreeWidget;

namespace alignscope {

/// A field to search for a label, and that row's neighbours on both sides.
class InspectorPanel : public QWidget
{
    Q_OBJECT

public:
    struct Neighbour
    {
        SideRow point;
        QString label;
        double cosine = 0;
        double confidence = 0;
    };

    explicit InspectorPanel(QWidget *parent = nullptr);

    QString word() const;
    Side side() const;
    Retrieval rule() const;
    /// Fills the field without emitting searched().
    void setQuery(const QString &word, Side side);
    void focusSearch();

    /// `across` are on the other side, and `within` on the word's own. Either may be empty.
    void showNeighbours(const QString &heading, const QList<Neighbour> &across, const QList<Neighbour> &within);
    void showMessage(const QString &text);

Q_SIGNALS:
    void searched();
    void ruleChanged();
    void picked(const alignscope::SelectionPtr &selection);

private:
    QTreeWidget *makeList(const QString &name, const QStringList &columns);

    QLineEdit *m_word;
    QComboBox *m_side;
    QComboBox *m_rule;
    QTreeWidget *m_across;
    QTreeWidget *m_within;
    QLabel *m_heading;
    QWidget *m_lists;
    QLabel *m_message;
};

} // namespace alignscope
