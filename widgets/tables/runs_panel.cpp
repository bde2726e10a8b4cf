#include "widgets/tables/runs_panel.h"

#include "widgets/common/builders.h"
#include "widgets/plots/chart_plot.h"
#include "widgets/tables/sheet_view.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QShortcut>
#include <QSpinBox>

namespace alignscope {

RunsPanel::RunsPanel(QWidget *parent)
    : QWidget(parent), m_chart(new ChartPlot), m_table(new SheetView("Runs")), m_problem(makeLabel({}, "problem", true))
{
    QPushButton *choose = makeButton("Make current");
    QPushButton *copy = makeButton("Copy command");
    QPushButton *remove = makeButton("Delete");
    copy->setToolTip("Copy the alignscope-cli call that repeats this run");
    connect(choose, &QPushButton::clicked, this,
            [this] { withChosen([this](const auto &numbers) { Q_EMIT chosen(numbers.front()); }); });
    connect(copy, &QPushButton::clicked, this,
            [this] { withChosen([this](const auto &numbers) { Q_EMIT commandWanted(numbers.front()); }); });
    connect(remove, &QPushButton::clicked, this, [this] {
        withChosen([this](const std::vector<int> &numbers) {
            const QString question = numbers.size() == 1
                ? QString("Delete run %1 and its map?").arg(numbers.front())
                : QString("Delete %1 runs and their maps?").arg(numbers.size());
            auto *box = new QMessageBox(QMessageBox::NoIcon, "Delete runs", question + " This cannot be undone.",
                                        QMessageBox::Yes | QMessageBox::Cancel, this);
            box->setAttribute(Qt::WA_DeleteOnClose);
            connect(box->button(QMessageBox::Yes), &QAbstractButton::clicked, this,
                    [this, numbers] { Q_EMIT deleted(numbers); });
            box->open();
        });
    });
    connect(m_table, &SheetView::activated, choose, &QPushButton::click);
    new QShortcut(Qt::Key_Delete, m_table, remove, &QPushButton::click, Qt::WidgetShortcut);

    auto *layout = column({m_table, widgetWith(row({choose, copy, remove, nullptr}, 6)),
                           makeLabel("Queue more runs, with the method and options of the setup", "group"),
                           makeQueueForm(), m_problem},
                          6);
    layout->setStretchFactor(m_table, 1);
    auto *halves = row({m_chart, widgetWith(layout)});
    halves->setStretch(0, 5);
    halves->setStretch(1, 4);
    halves->setContentsMargins(0, 6, spacing, 6);
    setLayout(halves);
    m_chart->setObjectName("comparison");
    m_problem->hide();
}

bool RunsPanel::isEmpty() const
{
    return m_chart->isEmpty();
}

void RunsPanel::paintFigure(QCPPainter &painter, QSize size, double rasterScale)
{
    m_chart->paintFigure(painter, size, rasterScale);
}

Table RunsPanel::figureTable() const
{
    return m_chart->figureTable();
}

void RunsPanel::restyle()
{
    m_chart->setColours(colours());
}

QWidget *RunsPanel::makeQueueForm()
{
    QSpinBox *seeds = makeNumberBox("Number of seeds", 3, 100);
    QLineEdit *pairs = makeField("Numbers of pairs", "all, or 0, 5, 25");
    QPushButton *add = makeButton("Queue", {}, "primary");
    connect(pairs, &QLineEdit::returnPressed, add, &QPushButton::click);
    connect(add, &QPushButton::clicked, this, [=, this] {
        Indices counts;
        for (const QString &word : pairs->text().split(QRegularExpression("[,;\\s]+"), Qt::SkipEmptyParts)) {
            bool isCount = word == "all";
            counts.push_back(isCount ? 1'000'000'000 : word.toUShort(&isCount));
            // In "5,000" the comma parts no two numbers.
            if (!isCount || (word.size() > 1 && word.startsWith('0'))) {
                showProblem("Numbers of pairs are whole numbers between commas, as in 0, 25, 5000.");
                return;
            }
        }
        showProblem({});
        Q_EMIT queued(seeds->value(), counts);
    });
    return widgetWith(row({makeLabel("Seeds"), seeds, makeLabel("Pairs"), pairs, add}, 6));
}

void RunsPanel::withChosen(const std::function<void(const std::vector<int> &)> &act)
{
    std::vector<int> numbers;
    for (const Sheet::Key &key : m_table->chosenKeys())
        numbers.push_back(static_cast<int>(key.rows.source));
    showProblem(numbers.empty() ? "Choose a run in the table first." : "");
    if (!numbers.empty())
        act(numbers);
}

void RunsPanel::showProblem(const QString &text)
{
    m_problem->setText(text);
    m_problem->setVisible(!text.isEmpty());
}

} // namespace alignscope
