#include "widgets/forms/preview_dialog.h"

#include "core/io/stored/dataset_files.h"
#include "widgets/common/builders.h"
#include "widgets/common/notice.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/file_filters.h"
#include "widgets/forms/option_editor.h"
#include "widgets/tables/sheet_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QToolButton>

#include <algorithm>

namespace alignscope {
namespace {

void addNamedItem(QComboBox &box, const std::string &name)
{
    box.addItem(plainText(name), QByteArray::fromStdString(name));
}

std::string vectorText(const Eigen::Ref<const RowVector> &vector)
{
    if (!isUsableRow(vector))
        return "(missing or unusable)";
    QStringList values;
    for (const float value : vector.head(std::min<Index>(3, vector.size())))
        values.append(QString::number(value, 'g', std::abs(value) < 1000 ? 3 : 6));
    return values.join(", ").toStdString() + (vector.size() > 3 ? ", …" : "");
}

Sheet headSheet(const VectorTable &head)
{
    const auto titled = [](const std::string &role, const std::string &name) {
        return name.empty() ? role : role + ": " + displayText(name);
    };
    Sheet sheet{{{titled("Label", head.labelColumn), titled("Vector", head.vectorColumn)}}, {}};
    for (Index row = 0; row < head.vectors.rows(); ++row) {
        sheet.table.rows.push_back({cellText(head.labels[row]).toStdString(), vectorText(head.vectors.row(row))});
        sheet.keys.push_back({{row, -1}});
    }
    for (const RawColumn &column : head.columns) {
        if (column.name == head.labelColumn)
            continue;
        sheet.table.header.push_back(displayText(column.name));
        for (Index row = 0; row < head.vectors.rows(); ++row)
            sheet.table.rows[row].emplace_back(cellText(column.cells[row].text).toStdString());
    }
    sheet.formats.resize(sheet.table.header.size(), Sheet::Format::Text);
    return sheet;
}

} // namespace

PreviewDialog::PreviewDialog(const Path &path, const ReadOptions &options, QWidget *parent)
    : QDialog(parent), m_path(path), m_options(options), m_form(new QFormLayout), m_format(makeLabel({}, "lead")),
      m_size(makeLabel({}, "lead")), m_table(new SheetView("First rows")), m_tensor(makeChoice("Tensor or member", {})),
      m_vectorColumn(makeChoice("Vector column", {})), m_labelColumn(makeChoice("Label column", {})),
      m_limit(new OptionEditor(OptionSpec::integer("max-rows", "Row limit", {}, 2, 1e15, {}), {})),
      m_lowerCase(new QCheckBox("Fold the labels of both sides to lower case")),
      m_rawTokens(new QCheckBox("Match tokens exactly as spelled, markers and all")), m_notice(new Notice(false)),
      m_open(makeButton("Open", {}, "primary"))
{
    setWindowTitle("Preview");
    m_size->setObjectName("size");
    m_lowerCase->setObjectName("lower-case");
    m_lowerCase->setChecked(options.lowerCase);
    m_rawTokens->setChecked(options.rawTokens);
    m_limit->findChild<QLineEdit *>()->setPlaceholderText("All rows. A limit holds for both sides");
    if (options.maxRows != ReadOptions().maxRows)
        m_limit->setValue(std::max<Index>(2, options.maxRows));
    m_vectorColumn->setEditable(true);
    m_vectorColumn->setInsertPolicy(QComboBox::NoInsert);
    m_vectorColumn->setCompleter(nullptr);
    m_vectorColumn->setToolTip("A column of lists, or a range of plain columns such as c1:c19");
    for (QComboBox *box : {m_tensor, m_vectorColumn, m_labelColumn})
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);

    m_form->setContentsMargins(0, 8, 0, 0);
    m_form->setHorizontalSpacing(16);
    m_form->addRow("Tensor", m_tensor);
    m_form->addRow("Vector column", m_vectorColumn);
    m_form->addRow("Label column", m_labelColumn);
    m_form->addRow("File of labels", makeFileChoice("labels", filters::labelsToOpen, &ReadOptions::labels));
    m_form->addRow("Table of metadata", makeFileChoice("metadata", filters::metadataToOpen, &ReadOptions::metadata));
    m_form->addRow("Text encoding", makeEncodingChoice());
    m_form->addRow("Row limit", m_limit);
    m_form->addRow(QString(), m_lowerCase);
    m_form->addRow(QString(), m_rawTokens);
    for (QWidget *field : std::initializer_list<QWidget *>{m_tensor, m_rawTokens})
        m_form->setRowVisible(field, false);

    QPushButton *cancel = makeButton("Cancel");
    QLabel *folder =
        makeLabel("in " + plainText(path.parent_path().empty() ? "." : path.parent_path().string()), "hint", true);
    folder->setObjectName("folder");
    auto *layout =
        column({widgetWith(column(
                    {makeLabel(plainText(DatasetFiles{path, {}}.shortNames().source), "heading", true), folder}, 0)),
                widgetWith(row({m_format, m_size, nullptr})), m_table, widgetWith(m_form), m_notice,
                widgetWith(row({nullptr, cancel, m_open}, 6))},
               8);
    layout->setStretchFactor(m_table, 1);
    layout->setContentsMargins(20, 16, 20, 16);
    setLayout(layout);
    resize(720, 620);

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_open, &QPushButton::clicked, this, &QDialog::accept);
    connectChoices();
    listColumns({});
    noteChoice();
    m_open->setDefault(true);
}

QWidget *PreviewDialog::makeFileChoice(const QString &name, const char *filter, Path ReadOptions::*member)
{
    QPushButton *button = makeButton("File of " + name);
    button->setAccessibleName(button->text());
    button->setAutoDefault(false);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QToolButton *clear = makeToolButton("close", "Use no file of " + name);
    clear->setIconSize({12, 12});
    connect(this, &PreviewDialog::choiceChanged, button, [=, this] {
        const Path &path = m_options.*member;
        const QString hint = member == &ReadOptions::labels ? "Optional: labels in place of the file's own…"
                                                            : "Optional: more columns, joined by label or by order…";
        button->setText(path.empty() ? hint : plainText(path.filename().string()).replace('&', "&&"));
        button->setToolTip(path.empty() ? QString() : plainTooltip(plainText(path.string())));
        setRole(button, path.empty() ? "no-file" : "file");
        clear->setVisible(!path.empty());
    });
    const auto choose = [=, this](const Path &path) {
        member == &ReadOptions::labels ? setLabelFile(path) : setMetadataFile(path);
    };
    connect(clear, &QToolButton::clicked, this, [choose] { choose({}); });
    connect(button, &QPushButton::clicked, this, [=, this] {
        if (const QString chosen =
                QFileDialog::getOpenFileName(this, "File of " + name, fromPath(m_path.parent_path()), filter);
            !chosen.isEmpty())
            choose(toPath(chosen));
    });
    return widgetWith(row({button, clear}, 4));
}

QWidget *PreviewDialog::makeEncodingChoice()
{
    QComboBox *box =
        makeChoice("Text encoding", {"UTF-8", "windows-1252", "windows-1251", "UTF-16LE", "Shift_JIS", "GB18030"});
    box->setToolTip("The encoding of text files without a byte-order mark. It holds for all files");
    if (const QString given = plainText(m_options.encoding); !given.isEmpty()) {
        if (box->findText(given) < 0)
            box->addItem(given);
        box->setCurrentText(given);
    }
    connect(box, &QComboBox::textActivated, this, [this](const QString &encoding) {
        m_options.encoding = encoding.toStdString();
        noteChoice();
    });
    return box;
}

void PreviewDialog::connectChoices()
{
    const auto choose = [this](std::string &option, const std::string &value) {
        if (std::exchange(option, value) != value)
            noteChoice();
    };
    const auto chosenName = [](const QComboBox *box) { return box->currentData().toByteArray().toStdString(); };
    connect(m_tensor, &QComboBox::activated, this, [=, this] { choose(m_options.tensor, chosenName(m_tensor)); });
    connect(m_labelColumn, &QComboBox::activated, this,
            [=, this] { choose(m_options.labelColumn, chosenName(m_labelColumn)); });
    connect(m_vectorColumn, &QComboBox::activated, this,
            [=, this] { choose(m_options.vectorColumn, chosenName(m_vectorColumn)); });
    connect(m_vectorColumn->lineEdit(), &QLineEdit::textEdited, this,
            [=, this](const QString &text) { choose(m_options.vectorColumn, text.trimmed().toStdString()); });
    connect(m_lowerCase, &QCheckBox::toggled, this, &PreviewDialog::noteChoice);
    connect(m_limit, &OptionEditor::edited, this, &PreviewDialog::enableOpen);
}

void PreviewDialog::setLabelFile(const Path &path)
{
    m_options.labels = path;
    noteChoice();
}

void PreviewDialog::setMetadataFile(const Path &path)
{
    m_options.metadata = path;
    m_options.metadataByOrder = false;
    noteChoice();
}

/// What was read with other choices must not be taken for what these give.
void PreviewDialog::noteChoice()
{
    m_dimensions.reset();
    m_format->setText("Reading…");
    m_size->clear();
    m_table->setNote("Reading…");
    m_notice->hide();
    enableOpen();
    Q_EMIT choiceChanged();
}

void PreviewDialog::enableOpen()
{
    m_open->setEnabled(m_dimensions && m_limit->problem().isEmpty());
}

ReadOptions PreviewDialog::options() const
{
    ReadOptions chosen = m_options;
    const auto *limit = std::get_if<std::int64_t>(&m_limit->value());
    chosen.maxRows = limit != nullptr ? *limit : ReadOptions().maxRows;
    chosen.lowerCase = m_lowerCase->isChecked();
    chosen.rawTokens = m_rawTokens->isChecked();
    return chosen;
}

void PreviewDialog::listColumns(const VectorTable &head)
{
    const auto automatic = [](const std::string &chosen, const std::string &found) {
        return chosen.empty() && !found.empty() ? "Automatic: " + plainText(found) : QString("Automatic");
    };
    m_labelColumn->clear();
    m_labelColumn->addItem(automatic(m_options.labelColumn, head.labelColumn));
    for (const RawColumn &column : head.columns)
        addNamedItem(*m_labelColumn, column.name);
    if (const QByteArray chosen = QByteArray::fromStdString(m_options.labelColumn); !chosen.isEmpty()) {
        if (m_labelColumn->findData(chosen) < 0)
            addNamedItem(*m_labelColumn, m_options.labelColumn);
        m_labelColumn->setCurrentIndex(m_labelColumn->findData(chosen));
    }
    m_form->setRowVisible(m_labelColumn, m_labelColumn->count() > 1);

    // The user may be typing a range.
    QLineEdit *field = m_vectorColumn->lineEdit();
    const int cursor = field->cursorPosition();
    const QString typed = field->isModified() ? field->text() : plainText(m_options.vectorColumn);
    m_vectorColumn->clear();
    for (const std::string &name : head.vectorCandidates)
        addNamedItem(*m_vectorColumn, name);
    m_vectorColumn->setCurrentIndex(m_vectorColumn->findText(typed));
    field->setText(typed);
    field->setCursorPosition(cursor);
    field->setPlaceholderText(automatic(m_options.vectorColumn, head.vectorColumn));
    // In HDF5 and AnnData, the choice of tensor is that of the vectors.
    m_form->setRowVisible(m_vectorColumn,
                          (!head.vectorColumn.empty() && head.vectorColumn != m_options.tensor)
                              || !m_options.vectorColumn.empty());
}

void PreviewDialog::showHead(const VectorTable &head, bool hasTokens)
{
    m_dimensions = head.vectors.cols();
    m_table->setSheet(std::make_shared<const Sheet>(headSheet(head)));
    listColumns(head);
    m_form->setRowVisible(m_rawTokens, hasTokens);
    enableOpen();
}

void PreviewDialog::showProgress(const Progress &progress)
{
    const std::string rows = progress.complete ? counted(progress.rows, "row")
        : progress.promised                    ? counted(*progress.promised, "row") + " by its header"
                                               : counted(progress.rows, "row") + " so far";
    m_format->setText("Format: " + plainText(progress.format));
    m_size->setText(plainText(concat(rows, ", ", counted(m_dimensions.value_or(0), "dimension"))));
    QStringList warnings;
    std::transform(progress.warnings.begin(), progress.warnings.end(), std::back_inserter(warnings), plainText);
    warnings.isEmpty() ? m_notice->hide()
                       : m_notice->showMessage(Notice::Kind::Warning, "Warnings", warnings.join('\n'));
}

void PreviewDialog::showFailure(const QString &message)
{
    // A fault far down need not matter, with a row limit.
    m_notice->showMessage(Notice::Kind::Bad,
                          m_dimensions ? "Only the rows before this fault can be opened" : "This cannot be opened",
                          message);
    if (m_dimensions)
        return;
    m_format->clear();
    m_table->setNote("No rows could be read.");
    if (message.contains("--vector-column"))
        m_form->setRowVisible(m_vectorColumn, true);
}

void PreviewDialog::offerTensors(const std::vector<std::string> &names)
{
    m_tensor->clear();
    for (const std::string &name : names)
        addNamedItem(*m_tensor, name);
    m_form->setRowVisible(m_tensor, true);
    const int chosen = m_tensor->findData(QByteArray::fromStdString(m_options.tensor));
    m_tensor->setCurrentIndex(std::max(chosen, 0));
    if (chosen < 0 && !names.empty()) {
        m_options.tensor = names.front();
        noteChoice();
    }
}

} // namespace alignscope
