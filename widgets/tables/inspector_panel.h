#pragma once

#include "core/model/problem.h"
#include "core/retrieve/retrieval.h"
#include "widgets/common/selection.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QLabel;
class QLineEdit;
class QTreeWidget;

namespace alignscope {

/// A field to search for a label, and that row's columns and its neighbours on both sides.
class InspectorPanel : public QWidget
{
    Q_OBJECT

public:
    struct Neighbour
    {
        SideRow point;

        double cosine = 0;
        double confidence = 0;
    };

    /// A row, and what lies near it.
    struct Findings
    {
        Problem problem; ///< Where the labels and columns are read.
        SideRow point;
        QList<Neighbour> across; ///< On the other side. Empty until there is a map.
        QList<Neighbour> within; ///< On the row's own side.
        Indices expected = {}; ///< Its partners in the test, which are on the other side.
        std::string column = {}; ///< The one that stands beside each neighbour, if any.
    };

    explicit InspectorPanel(QWidget *parent = nullptr);

    QString query() const;
    Side side() const;
    Retrieval rule() const;
    /// Fills the field without emitting searched().
    void setQuery(const QString &query, Side side);
    void focusSearch();

    void showFindings(const Findings &findings);
    void showMessage(const QString &text);

Q_SIGNALS:
    void searched();
    void ruleChanged();
    void picked(const alignscope::SelectionPtr &selection);

private:
    QTreeWidget *makeList(const QString &name, const QStringList &columns);

    QLineEdit *m_query;
    QComboBox *m_side;
    QComboBox *m_rule;
    QTreeWidget *m_fields;
    QTreeWidget *m_across;
    QTreeWidget *m_within;
    QLabel *m_heading;
    QLabel *m_expected;
    QBoxLayout *m_listLayout;
    QWidget *m_lists;
    QLabel *m_message;
};

} // namespace alignscope
