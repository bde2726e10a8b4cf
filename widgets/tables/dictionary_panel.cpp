#include "widgets/tables/dictionary_panel.h"

#include "widgets/common/builders.h"
#include "widgets/common/user_text.h"
#include "widgets/tables/sheet_view.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QShortcut>
#include <QToolButton>

#include <array>

namespace alignscope {

DictionaryPanel::DictionaryPanel(QAction *undo, QAction *redo, QAction *continueTraining, QWidget *parent)
    : QWidget(parent), m_table(new SheetView("Induced dictionary")), m_filter(makeFilterField("Filter the dictionary")),
      m_kind(makeChoice("Rows to list", {"All", "Suggested", "Open", "Known", "Rejected", "Selected"})),
      m_source(makeField("Source label")), m_target(makeField("Label of its partner")),
      m_problem(makeLabel({}, "problem", true))
{
    auto *rulings = row(
        {makeRulingButton("Accept", Qt::Key_A, "These pairs are right", Ruling::Accept),
         makeRulingButton("Reject", Qt::Key_R, "These pairs are wrong", Ruling::Reject),
         makeRulingButton("Forget", Qt::Key_Delete, "Take back what you said of these pairs", Ruling::Forget), nullptr},
        6);
    for (QAction *action : {undo, redo}) {
        auto *button = new QToolButton;
        button->setDefaultAction(action);
        button->setAccessibleName(action == undo ? "Undo" : "Redo");
        rulings->addWidget(button);
    }
    QPushButton *train = makeButton("Continue training", {}, "primary");
    train->setToolTip(continueTraining->toolTip());
    train->setEnabled(continueTraining->isEnabled());
    connect(train, &QPushButton::clicked, continueTraining, &QAction::trigger);
    connect(continueTraining, &QAction::enabledChanged, train, &QWidget::setEnabled);

    auto *layout = column({makeFilterRow(), m_table, widgetWith(rulings), makePairRow(), m_problem, train}, 6);
    layout->setStretchFactor(m_table, 1);
    layout->setContentsMargins(8, 2, 8, 6);
    setLayout(layout);
    m_problem->hide();
    setTerms({});
}

void DictionaryPanel::setTerms(const Terms &terms)
{
    m_source->setPlaceholderText(plainText(concat("Source ", terms.row)));
    m_target->setPlaceholderText(plainText(concat("Its ", terms.partner)));
}

QWidget *DictionaryPanel::makeFilterRow()
{
    const auto apply = [this] {
        constexpr std::array<int, 6> tags{0, Suggested, Open, Known, Rejected, 0};
        m_table->rows().setFilter(
            {m_filter->text().toStdString(), tags[m_kind->currentIndex()], m_kind->currentText() == "Selected"});
    };
    connect(m_filter, &QLineEdit::textChanged, this, apply);
    connect(m_kind, &QComboBox::currentIndexChanged, this, apply);
    return widgetWith(row({m_filter, m_kind}, 6));
}

void DictionaryPanel::reset()
{
    for (QLineEdit *field : {m_filter, m_source, m_target})
        field->clear();
    m_kind->setCurrentIndex(0);
    m_problem->hide();
    m_table->sortByColumn(-1, Qt::AscendingOrder);
}

void DictionaryPanel::listSuggested()
{
    m_filter->clear();
    m_kind->setCurrentText("Suggested");
}

QWidget *DictionaryPanel::makePairRow()
{
    QPushButton *add = makeButton("Add");
    add->setToolTip("Accept the pair that you typed (Enter)");
    const auto send = [this] { Q_EMIT typed(m_source->text(), m_target->text()); };
    connect(add, &QPushButton::clicked, this, send);
    connect(m_target, &QLineEdit::returnPressed, this, send);
    connect(m_source, &QLineEdit::returnPressed, m_target, qOverload<>(&QWidget::setFocus));
    connect(m_table, &SheetView::picked, this, [this] {
        if (const QModelIndex current = m_table->currentIndex(); current.isValid())
            m_source->setText(current.siblingAtColumn(1).data().toString());
    });
    connect(m_table, &SheetView::activated, m_target, qOverload<>(&QWidget::setFocus));
    return widgetWith(row({m_source, m_target, add}, 6));
}

QPushButton *DictionaryPanel::makeRulingButton(const QString &text, Qt::Key key, const QString &help, Ruling ruling)
{
    QPushButton *button = makeButton(text);
    button->setToolTip(help + " (" + QKeySequence(key).toString() + ')');
    new QShortcut(key, m_table, button, &QPushButton::click, Qt::WidgetShortcut);
    connect(button, &QPushButton::clicked, this, [this, ruling] {
        RowPairs pairs;
        for (const Sheet::Key &chosen : m_table->chosenKeys())
            pairs.push_back(chosen.rows);
        if (pairs.empty()) {
            showProblem("Choose some rows of the table first.");
            return;
        }
        m_problem->hide();
        if (const int next = m_table->currentIndex().row() + 1;
            ruling == Ruling::Accept && pairs.size() == 1 && next < m_table->rows().rowCount())
            m_table->selectRow(next);
        Q_EMIT judged(pairs, ruling);
    });
    return button;
}

void DictionaryPanel::showProblem(const QString &text)
{
    m_problem->setText(text);
    m_problem->setVisible(!text.isEmpty());
    if (text.isEmpty()) {
        m_source->clear();
        m_target->clear();
        m_table->setFocus();
    }
}

} // namespace alignscope
