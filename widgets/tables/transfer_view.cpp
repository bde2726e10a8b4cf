#include "widgets/tables/transfer_view.h"

#include "widgets/common/builders.h"
#include "widgets/plots/chart_plot.h"
#include "widgets/tables/sheet_view.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>

namespace alignscope {

TransferView::TransferView(QWidget *parent)
    : QWidget(parent), m_column(makeChoice("Column to transfer", {})),
      m_neighbours(makeNumberBox("Neighbours that vote", static_cast<int>(TransferSettings().neighbours), 999)),
      m_summary(makeLabel({}, "", true)), m_save(makeButton("Save rows…")), m_chart(new ChartPlot),
      m_filter(makeFilterField("Filter the transfer")), m_table(new SheetView("Transferred values")),
      m_note(makeEmptyNote())
{
    m_summary->setObjectName("transfer summary");
    m_column->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_column->setMinimumContentsLength(10);
    m_neighbours->setKeyboardTracking(false);
    m_controls = widgetWith(row({makeLabel("Carry the target's", "hint"), m_column, makeLabel("by a vote of", "hint"),
                                 m_neighbours, makeLabel("neighbours", "hint"), nullptr, m_save},
                                6));
    auto *halves = row({}, 4);
    halves->addWidget(m_chart, 5);
    halves->addWidget(widgetWith(column({m_filter, m_table}, 6)), 4);
    auto *result = column({m_summary}, 4);
    result->addLayout(halves, 1);
    m_result = widgetWith(result);
    auto *layout = column({m_controls}, 8);
    layout->addWidget(m_result, 1);
    layout->addWidget(m_note, 1);
    layout->setContentsMargins(spacing, 4, spacing, 4);
    setLayout(layout);

    connect(m_column, &QComboBox::currentIndexChanged, this, &TransferView::edited);
    connect(m_neighbours, &QSpinBox::valueChanged, this, &TransferView::edited);
    connect(m_save, &QPushButton::clicked, this, &TransferView::saveWanted);
    connect(m_filter, &QLineEdit::textChanged, this,
            [this](const QString &text) { m_table->rows().setFilter({text.toStdString()}); });
    showNote({});
}

void TransferView::setColumns(const QStringList &names)
{
    const QSignalBlocker quiet(m_column);
    m_column->clear();
    m_column->addItems(names);
    m_controls->setVisible(!names.isEmpty());
}

void TransferView::choose(const QString &column, int neighbours)
{
    const QSignalBlocker quiet(this);
    m_column->setCurrentText(column);
    m_neighbours->setValue(neighbours);
}

QString TransferView::chosenColumn() const
{
    return m_column->currentText();
}

int TransferView::neighbours() const
{
    return m_neighbours->value();
}

void TransferView::clearFilter()
{
    m_filter->clear();
    m_table->sortByColumn(-1, Qt::AscendingOrder);
}

void TransferView::showResult(const QString &summary, const Chart &chart, const SheetPtr &sheet)
{
    m_summary->setText(summary);
    m_chart->setChart(chart);
    m_table->setSheet(sheet);
    m_save->setEnabled(true);
    m_note->hide();
    m_result->show();
}

void TransferView::showNote(const QString &text)
{
    m_table->setNote({});
    m_note->setText(text);
    m_save->setEnabled(false);
    m_result->hide();
    m_note->show();
}

bool TransferView::isEmpty() const
{
    return m_result->isHidden();
}

void TransferView::paintFigure(QCPPainter &painter, QSize size, double rasterScale)
{
    m_chart->paintFigure(painter, size, rasterScale);
}

Table TransferView::figureTable() const
{
    return m_chart->figureTable();
}

void TransferView::restyle()
{
    m_chart->setColours(colours());
}

} // namespace alignscope
