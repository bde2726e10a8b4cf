#include "app/gui/compare/sample_form.h"

#include "core/analysis/compare/naming.h"
#include "widgets/common/builders.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/file_filters.h"

#include <QFileDialog>
#include <QLineEdit>

namespace alignscope {

SampleForm::SampleForm(QWidget *parent)
    : QWidget(parent), m_list(makeLabel({}, "", true)),
      m_by(makeField("Split by column", "Column to split the file by")), m_map(makeButton("Map"))
{
    QPushButton *add = makeButton("Add files…");
    QPushButton *clear = makeButton("Clear");
    m_map->setToolTip("Compare in a map's shared space, to see what is left after aligning");
    connect(add, &QPushButton::clicked, this, [this] {
        std::vector<Path> paths;
        for (const QString &name : QFileDialog::getOpenFileNames(this, "Sets to compare", {}, filters::vectorsToOpen))
            paths.push_back(toPath(name));
        addFiles(paths);
    });
    connect(clear, &QPushButton::clicked, this, [this] { setFiles({}); });
    connect(m_by, &QLineEdit::textChanged, this, &SampleForm::edited);
    connect(m_map, &QPushButton::clicked, this, [this] {
        m_files.map = m_files.map.empty() ? toPath(QFileDialog::getOpenFileName(this, "Map")) : Path();
        refresh();
    });
    setLayout(column({m_list, widgetWith(row({add, clear}, 6)), m_by, m_map}, 8));
    refresh();
}

SampleFiles SampleForm::files() const
{
    SampleFiles files = m_files;
    files.by = files.vectors.size() == 1 ? m_by->text().toStdString() : std::string();
    return files;
}

void SampleForm::setFiles(const SampleFiles &files)
{
    m_files = files;
    m_by->setText(QString::fromStdString(files.by));
    refresh();
}

void SampleForm::addFiles(const std::vector<Path> &paths)
{
    std::ranges::copy(paths, std::back_inserter(m_files.vectors));
    refresh();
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
    m_by->setVisible(m_files.vectors.size() == 1);
    m_map->setText(m_files.map.empty() ? "Through a map…" : "Remove " + nameOf(m_files.map).replace('&', "&&"));
    Q_EMIT edited();
}

} // namespace alignscope
