#include "widgets/tables/inspector_panel.h"

#include "core/data/text.h"
#include "widgets/common/builders.h"
#include "widgets/common/column_names.h"
#include "widgets/common/user_text.h"
#include "widgets/plots/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

#include <span>

namespace alignscope {

namespace {

void listFields(QTreeWidget &list, const EmbeddingSet &set, Index row)
{
    QFont strong;
    strong.setWeight(QFont::DemiBold);
    list.clear();
    list.setColumnWidth(0, 7 * list.fontMetrics().height());
    for (const Column &column : set.columns()) {
        auto *item = new QTreeWidgetItem(&list, {plainText(column.name()), cellText(column.text(row))});
        item->setFont(0, strong);
        for (const int place : {0, 1})
            item->setToolTip(place, plainTooltip(item->text(place)));
    }
    list.setFixedHeight(std::min(list.topLevelItemCount(), 3) * std::max(list.sizeHintForRow(0), 0) + 6);
    list.setVisible(list.topLevelItemCount() > 0);
}

void listNeighbours(QTreeWidget &list, const Problem &problem, Side side, const std::string &column,
                    const QList<InspectorPanel::Neighbour> &neighbours, const Indices &expected = {})
{
    const EmbeddingSet &set = problem.set(side);
    const Column *shown = set.column(column);
    list.clear();
    list.setVisible(!neighbours.isEmpty());
    list.headerItem()->setText(0, plainText(concat("In the ", sideName(side))));
    list.headerItem()->setText(1, shown != nullptr ? plainText(shown->name()) : QString());
    list.setColumnHidden(1, shown == nullptr);

    const bool showsText = shown != nullptr && shown->kind() == Column::Kind::Text;
    list.header()->setSectionResizeMode(1, QHeaderView::Fixed);
    list.setColumnWidth(1, (showsText ? 19 : 9) * list.fontMetrics().height() / 2);
    for (const auto &[point, cosine, confidence] : neighbours) {
        const QString label = cellText(set.labels()[point.row]);
        auto *item =
            new QTreeWidgetItem(&list,
                                {label, shown != nullptr ? cellText(shown->text(point.row)) : QString(),
                                 QString::number(cosine, 'f', 2), QString("%1%").arg(qRound(100 * confidence))});
        for (const int number : {2, 3})
            item->setTextAlignment(number, Qt::AlignRight | Qt::AlignVCenter);
        for (const int place : {0, 1})
            item->setToolTip(place, plainTooltip((QStringList(label) + describeRow(set, point.row, 12)).join('\n')));
        item->setData(0, Qt::UserRole, QVariant::fromValue(point));
        if (std::ranges::count(expected, point.row) > 0) {
            item->setIcon(0, QIcon(":/icons/good.svg"));
            item->setData(0, Qt::AccessibleDescriptionRole, "Expected");
            for (int place = 0; place < list.columnCount(); ++place)
                item->setBackground(place, theme::withAlpha(theme::green, 0.14));
        }
    }
}

QString expectedText(const InspectorPanel::Findings &findings)
{
    constexpr size_t mostNamed = 6;
    const std::vector<std::string> &labels = findings.problem.set(other(findings.point.side)).labels();
    QStringList names;
    for (const Index row : std::span(findings.expected).first(std::min(findings.expected.size(), mostNamed)))
        names.append(cellText(labels[row]).left(40));
    const bool listed = std::ranges::any_of(findings.across, [&](const InspectorPanel::Neighbour &neighbour) {
        return std::ranges::count(findings.expected, neighbour.point.row) > 0;
    });
    return "Expected: " + names.join(", ") + (findings.expected.size() > mostNamed ? " and more" : "")
        + (listed || findings.across.isEmpty() ? "" : " (not among these)");
}

} // namespace

InspectorPanel::InspectorPanel(QWidget *parent)
    : QWidget(parent), m_query(makeField("Search for a label", "Label, or column=value")),
      m_side(makeChoice("Side to search first", {})), m_rule(makeChoice("Retrieval rule", {"Nearest", "CSLS", "GC"})),
      m_fields(new QTreeWidget), m_across(makeList("Neighbours on the other side", {"", "", "Cosine", "Conf."})),
      m_within(makeList("Neighbours on the same side", {"", ""})), m_heading(makeLabel({}, "hint", true)),
      m_expected(makeLabel({}, "", true)), m_message(makeEmptyNote())
{
    for (const Side side : bothSides)
        m_side->addItem(sideTitle(side), QVariant::fromValue(side));

    m_rule->setCurrentIndex(static_cast<int>(Retrieval::Csls));
    m_rule->setToolTip("How neighbours are ranked. CSLS (cross-domain similarity local scaling) and GC (globally "
                       "corrected retrieval) hold back hubs, which are near everything.");
    m_across->headerItem()->setToolTip(
        3, "Confidence: the estimated chance that it is right. It is halved until the verdict is aligned.");

    m_fields->setObjectName("Columns of the row");
    m_fields->setAccessibleName(m_fields->objectName());
    m_fields->setColumnCount(2);
    m_fields->setHeaderHidden(true);
    m_fields->setRootIsDecorated(false);
    m_fields->setSelectionMode(QAbstractItemView::NoSelection);
    m_fields->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    m_listLayout = row({m_across, m_within}, 8);
    m_listLayout->setContentsMargins(0, 3, 0, 0);
    m_expected->setObjectName("expected");
    m_lists = widgetWith(column({m_heading, m_expected, m_fields, widgetWith(m_listLayout)}, 2));
    auto *layout = column({widgetWith(row({m_query, m_side, m_rule}, 6))}, 6);
    layout->addWidget(m_lists, 1);
    layout->addWidget(m_message, 1);
    layout->setContentsMargins(spacing, 2, spacing, 4);
    setLayout(layout);

    connect(m_query, &QLineEdit::textEdited, this, &InspectorPanel::searched);
    connect(m_query, &QLineEdit::returnPressed, this, &InspectorPanel::searched);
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
    for (int number = 2; number < columns.size(); ++number)
        list->headerItem()->setTextAlignment(number, Qt::AlignRight | Qt::AlignVCenter);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list->setProperty("role", "boxed");
    list->setIconSize({12, 12});
    list->setRootIsDecorated(false);
    list->setMinimumSize(60, 40);
    const auto go = [this](const QTreeWidgetItem *item) {
        Q_EMIT picked(Selection::of(item->data(0, Qt::UserRole).value<SideRow>()));
    };
    connect(list, &QTreeWidget::itemClicked, this, go);
    connect(list, &QTreeWidget::itemActivated, this, go);
    return list;
}

QString InspectorPanel::query() const
{
    return QString::fromStdString(std::string(trimmed(m_query->text().toStdString())));
}

Side InspectorPanel::side() const
{
    return m_side->currentData().value<Side>();
}

Retrieval InspectorPanel::rule() const
{
    return static_cast<Retrieval>(m_rule->currentIndex());
}

void InspectorPanel::setQuery(const QString &query, Side side)
{
    m_query->setText(query);
    m_side->setCurrentIndex(m_side->findData(QVariant::fromValue(side)));
}

void InspectorPanel::focusSearch()
{
    m_query->setFocus();
    m_query->selectAll();
}

void InspectorPanel::showFindings(const Findings &findings)
{
    const auto &[problem, point, across, within, expected, column] = findings;
    const EmbeddingSet &set = problem.set(point.side);
    m_heading->setText(plainText(concat("Near “", cellText(set.labels()[point.row]).left(80).toStdString(), "”, row ",
                                        set.rowInFile(point.row) + 1, " of the ", sideName(point.side), '.',
                                        across.isEmpty() ? "  The other side needs a map." : "")));
    m_expected->setText(expectedText(findings));
    m_expected->setVisible(!expected.empty());
    listFields(*m_fields, set, point.row);
    listNeighbours(*m_across, problem, other(point.side), column, across, expected);
    listNeighbours(*m_within, problem, point.side, column, within);
    // With a column beside each label, the two lists need the whole width.
    const bool stacked = !column.empty();
    m_listLayout->setDirection(stacked ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    m_listLayout->setStretchFactor(m_across, 7);
    m_listLayout->setStretchFactor(m_within, stacked ? 7 : 4);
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
