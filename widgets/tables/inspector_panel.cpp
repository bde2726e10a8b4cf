#include "widgets/tables/inspector_panel.h"

#include "core/data/text.h"
#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

namespace alignscope {

InspectorPanel::InspectorPanel(QWidget *parent)
    : QWidget(parent), m_word(makeField("word", "Search for a label")), m_side(makeChoice("Side to search first", {})),
      m_rule(makeChoice("Retrieval rule", {"Nearest", "CSLS", "GC"})),
      m_across(makeList("Neighbours on the other side", {"", "Cosine", "Confidence"})),
      m_within(makeList("Neighbours on the same side", {""})), m_heading(makeLabel({}, "hint", true)),
      m_message(makeEmptyNote())
{
    for (const Side side : bothSides)
        m_side->addItem(sideTitle(side), QVariant::fromValue(side));
    m_word->setAccessibleName("Search for a label");
    m_rule->setCurrentIndex(static_cast<int>(Retrieval::Csls));
    m_rule->setToolTip("How neighbours are ranked. CSLS and GC hold back words that are near everything.");
    m_across->headerItem()->setToolTip(
        2, "The estimated chance that it is right. It is halved until the verdict is aligned.");

    auto *lists = row({}, 14);
    lists->addWidget(m_across, 7);
    lists->addWidget(m_within, 3);
    m_lists = widgetWith(column({m_heading, widgetWith(lists)}, 2));
    auto *layout = column({widgetWith(row({m_word, m_side, m_rule}, 6))}, 6);
    layout->addWidget(m_lists, 1);
    layout->addWidget(m_message, 1);
    layout->setContentsMargins(spacing, 2, spacing, 4);
    setLayout(layout);

    connect(m_word, &QLineEdit::textEdited, this, &InspectorPanel::searched);
    connect(m_word, &QLineEdit::returnPressed, this, &InspectorPanel::searched);
    connect(m_side, &QComboBox::activated, this, &InspectorPanel::searched);
    connect(m_rule, &QComboBox::currentIndexChanged, this, &InspectorPanel::ruleChanged);
    showMessage({});
}

QTreeWidget *InspectorPanel::makeList(const QString &name, const QStringList &columns)
{
    auto *list = new QTreeWidget;
    list->setObjectName(name);
    list->setAccessibleName(name);
    list->setHeaderLabels(columns);
    for (int number = 1; number < columns.size(); ++number)
        list->headerItem()->setTextAlignment(number, Qt::AlignRight | Qt::AlignVCenter);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list->setRootIsDecorated(false);
    list->setMinimumSize(60, 40);
    const auto go = [this](const QTreeWidgetItem *item) {
        Q_EMIT picked(Selection::of(item->data(0, Qt::UserRole).value<SideRow>()));
    };
    connect(list, &QTreeWidget::itemClicked, this, go);
    connect(list, &QTreeWidget::itemActivated, this, go);
    return list;
}

QString InspectorPanel::word() const
{
    return QString::fromStdString(std::string(trimmed(m_word->text().toStdString())));
}

Side InspectorPanel::side() const
{
    return m_side->currentData().value<Side>();
}

Retrieval InspectorPanel::rule() const
{
    return static_cast<Retrieval>(m_rule->currentIndex());
}

void InspectorPanel::setQuery(const QString &word, Side side)
{
    m_word->setText(word);
    m_side->setCurrentIndex(m_side->findData(QVariant::fromValue(side)));
}

void InspectorPanel::focusSearch()
{
    m_word->setFocus();
    m_word->selectAll();
}

void InspectorPanel::showNeighbours(const QString &heading, const QList<Neighbour> &across,
                                    const QList<Neighbour> &within)
{
    m_heading->setText(heading);
    for (QTreeWidget *list : {m_across, m_within}) {
        const QList<Neighbour> &neighbours = list == m_across ? across : within;
        list->clear();
        list->setVisible(!neighbours.isEmpty());
        for (const Neighbour &neighbour : neighbours) {
            auto *item = new QTreeWidgetItem(list,
                                             {neighbour.label, QString::number(neighbour.cosine, 'f', 2),
                                              QString("%1%").arg(qRound(100 * neighbour.confidence))});
            for (const int number : {1, 2})
                item->setTextAlignment(number, Qt::AlignRight | Qt::AlignVCenter);
            item->setToolTip(0, plainTooltip(neighbour.label));
            item->setData(0, Qt::UserRole, QVariant::fromValue(neighbour.point));
            list->headerItem()->setText(0, sideTitle(neighbour.point.side));
        }
    }
    m_message->hide();
    m_lists->show();
}

void InspectorPanel::showMessage(const QString &text)
{
    m_across->clear();
    m_within->clear();
    m_lists->hide();
    m_message->setText(text);
    m_message->show();
}

} // namespace alignscope
