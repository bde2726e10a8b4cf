#include "app/gui/compare/sample_form.h"

#include "core/analysis/compare/naming.h"
#include "widgets/common/builders.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/file_filters.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>

namespace alignscope {

SampleForm::SampleForm(QWidget *parent)
    : QWidget(parent), m_list(makeLabel({}, "", true)), m_reading(makeButton("How they are read…", {}, "link")),
      m_by(makeChoice("Split by column", {})), m_map(makeButton("Map"))
{
    QPushButton *add = makeButton("Add files…");
    QPushButton *clear = makeButton("Clear");
    m_by->setEditable(true);
    m_by->setInsertPolicy(QComboBox::NoInsert);
    m_by->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_by->lineEdit()->setPlaceholderText("Column to split the file by");
    connect(m_reading, &QPushButton::clicked, this, &SampleForm::readingWanted);
    m_map->setToolTip("Compare in a map's shared space, to see what is left after aligning");
    connect(add, &QPushButton::clicked, this, [this] {
        std::vector<Path> paths;
        for (const QString &name : QFileDialog::getOpenFileNames(this, "Sets to compare", {}, filters::vectorsToOpen))
            paths.push_back(toPath(name));
        addFiles(paths);
    });
    connect(clear, &QPushButton::clicked, this, [this] { setFiles({}); });
    connect(m_by, &QComboBox::editTextChanged, this, &SampleForm::edited);
    connect(m_map, &QPushButton::clicked, this, [this] {
        m_files.map = m_files.map.empty() ? toPath(QFileDialog::getOpenFileName(this, "Map")) : Path();
        refresh();
    });
    setLayout(column({m_list, m_by, widgetWith(row({add, clear}, 6)), m_reading, m_map}, 8));
    refresh();
}

SampleFiles SampleForm::files() const
{
    SampleFiles files = m_files;
    files.by = files.vectors.size() == 1 ? m_by->currentText().toStdString() : std::string();
    return files;
}

void SampleForm::setFiles(const SampleFiles &files)
{
    m_files = files;
    m_by->setEditText(QString::fromStdString(files.by));
    refresh();
}

void SampleForm::addFiles(const std::vector<Path> &paths)
{
    std::ranges::copy(paths, std::back_inserter(m_files.vectors));
    refresh();
}

void SampleForm::offerColumns(const QStringList &names)
{
    const QString typed = m_by->currentText();
    m_by->clear();
    m_by->addItems(names);
    m_by->setCurrentIndex(m_by->findText(typed));
    m_by->setEditText(typed);
}

bool SampleForm::isComplete() const
{
    return m_files.vectors.size() > 1 || !files().by.empty();
}

void SampleForm::refresh()
{
    constexpr size_t longestName = 28;
    const auto nameOf = [](const Path &path) { return plainText(shortText(path.filename().string(), longestName)); };
    QStringList lines;
    for (const Path &path : m_files.vectors)
        lines.append(QString::number(lines.size() + 1) + ". " + nameOf(path));
    m_list->setText(lines.isEmpty() ? "Add or drop two or more files, or one with a column that splits it. Each set is "
                                      "compared with the first."
                                    : lines.join('\n'));
    m_reading->setVisible(!m_files.vectors.empty());
    m_by->setVisible(m_files.vectors.size() == 1);
    m_map->setText(m_files.map.empty() ? "Through a map…" : "Remove " + nameOf(m_files.map).replace('&', "&&"));
    Q_EMIT edited();
}

} // namespace alignscope
