#include "widgets/forms/preview_dialog.h"

#include "core/data/text.h"
#include "widgets/common/builders.h"
#include "widgets/common/notice.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/option_editor.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <algorithm>

namespace alignscope {

PreviewDialog::PreviewDialog(const Path &path, const ReadOptions &options, QWidget *parent)
    : QDialog(parent), m_options(options), m_form(new QFormLayout), m_format(makeLabel("Reading…")),
      m_size(makeLabel({})), m_labels(makeLabel({}, "", true)), m_tensor(makeChoice("Tensor or member", {})),
      m_limit(new OptionEditor(OptionSpec::integer("max-rows", "Row limit", {}, 2, 1e15, {}), {})),
      m_notice(new Notice(false)), m_open(makeButton("Open", {}, "primary"))
{
    setWindowTitle("Preview");
    m_size->setObjectName("size");
    m_limit->findChild<QLineEdit *>()->setPlaceholderText("All rows. A limit holds for both sides");
    if (options.maxRows != ReadOptions().maxRows)
        m_limit->setValue(std::max<Index>(2, options.maxRows));
    m_tensor->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_form->setHorizontalSpacing(16);
    m_form->addRow("Tensor", m_tensor);
    m_form->addRow("Format", m_format);
    m_form->addRow("Size", m_size);
    m_form->addRow("First labels", m_labels);
    m_form->addRow("Row limit", m_limit);
    m_form->setRowVisible(m_tensor, false);

    QPushButton *cancel = makeButton("Cancel");
    auto *layout = column({makeLabel(plainText(path.filename().string()), "heading", true), widgetWith(m_form),
                           m_notice, nullptr, widgetWith(row({nullptr, cancel, m_open}, 6))});
    m_form->setContentsMargins({});
    layout->setContentsMargins(20, 16, 20, 16);
    setLayout(layout);
    m_notice->hide();
    m_open->setEnabled(false);
    m_open->setDefault(true);
    resize(520, 400);
    m_form->setSizeConstraint(QLayout::SetMinimumSize);

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_open, &QPushButton::clicked, this, &QDialog::accept);
    connect(m_limit, &OptionEditor::edited, this,
            [this] { m_open->setEnabled(m_readable && m_limit->problem().isEmpty()); });
    connect(m_tensor, &QComboBox::activated, this, [this](int index) {
        m_options.tensor = m_tensorNames[index];
        Q_EMIT tensorChosen();
    });
}

ReadOptions PreviewDialog::options() const
{
    ReadOptions chosen = m_options;
    const auto *limit = std::get_if<std::int64_t>(&m_limit->value());
    chosen.maxRows = limit != nullptr ? *limit : ReadOptions().maxRows;
    return chosen;
}

void PreviewDialog::showFacts(const Facts &facts)
{
    const std::string rows = facts.complete ? counted(facts.rows, "row")
        : facts.promised                    ? counted(*facts.promised, "row") + " by its header"
                                            : counted(facts.rows, "row") + " so far";
    m_format->setText(QString::fromStdString(facts.format));
    m_size->setText(QString::fromStdString(concat(rows, ", ", counted(facts.dimensions, "dimension"))));
    std::vector<std::string> labels;
    std::transform(facts.firstLabels.begin(), facts.firstLabels.end(), std::back_inserter(labels), inQuotes);
    m_labels->setText(QString::fromStdString(join(labels, "  ")));
    QStringList warnings;
    std::transform(facts.warnings.begin(), facts.warnings.end(), std::back_inserter(warnings), plainText);
    warnings.isEmpty() ? m_notice->hide()
                       : m_notice->showMessage(Notice::Kind::Warning, "Warnings", warnings.join('\n'));
    m_readable = true;
    m_open->setEnabled(m_limit->problem().isEmpty());
}

void PreviewDialog::showFailure(const QString &message)
{
    // A fault far down need not matter, with a row limit.
    m_notice->showMessage(Notice::Kind::Bad,
                          m_readable ? "Only the rows before this fault can be opened" : "This cannot be opened",
                          message);
    if (!m_readable)
        m_format->setText("Unknown");
}

void PreviewDialog::offerTensors(const std::vector<std::string> &names)
{
    m_tensorNames = names;
    m_tensor->clear();
    for (const std::string &name : names)
        m_tensor->addItem(plainText(name));
    m_form->setRowVisible(m_tensor, true);
    m_options.tensor = names.front();
    Q_EMIT tensorChosen();
}

} // namespace alignscope
