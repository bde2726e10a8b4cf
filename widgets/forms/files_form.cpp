#include "widgets/forms/files_form.h"

#include "core/data/text.h"
#include "core/io/stored/workspace_file.h"
#include "core/retrieve/precision.h"
#include "widgets/common/builders.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/file_filters.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QGridLayout>
#include <QMimeData>
#include <QToolButton>

namespace alignscope {
namespace {

/// The dialog offers only files, so a model's weights stand for its folder, which has the telling name.
QString folderIfModel(const QString &path)
{
    const QFileInfo file(path);
    const bool isWeights = file.fileName() == "model.safetensors" || file.fileName() == "model.safetensors.index.json";
    return isWeights && file.dir().exists("config.json") ? file.path() : path;
}

} // namespace

QStringList droppedFiles(const QMimeData &data)
{
    QStringList paths;
    for (const QUrl &url : data.urls()) {
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    }
    return paths;
}

FilesForm::FilesForm(QWidget *parent)
    : QWidget(parent), m_slots{{{&DatasetFiles::source, "Source", Side::Source},
                                {&DatasetFiles::target, "Target", Side::Target},
                                {&DatasetFiles::pairs, "Pairs"},
                                {&DatasetFiles::test, "Test"}}}
{
    auto *grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(5);
    grid->setColumnMinimumWidth(0, 48);
    grid->setColumnStretch(1, 1);
    for (Slot &slot : m_slots) {
        slot.button = makeButton(slot.name, {}, "file");
        slot.button->setAccessibleName(slot.name + " file");
        slot.button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        slot.button->setAcceptDrops(true);
        slot.button->installEventFilter(this);
        slot.detail = makeLabel({}, "hint");
        slot.tool = slot.side
            ? makeToolButton("table", "Preview the " + slot.name.toLower() + ", and choose its columns")
            : makeToolButton("close", "Use no " + slot.name.toLower() + " file");
        slot.tool->setIconSize(slot.side ? QSize(14, 14) : QSize(12, 12));
        slot.tool->setFixedWidth(20);
        auto *inside = row({nullptr, slot.detail, slot.tool}, 2);
        inside->setContentsMargins(8, 0, 3, 0);
        slot.button->setLayout(inside);
        const int line = grid->rowCount();
        grid->addWidget(makeLabel(slot.name), line, 0);
        grid->addWidget(slot.button, line, 1);

        connect(slot.tool, &QToolButton::clicked, this,
                [this, &slot] { set(slot, slot.side ? fromPath(m_files.*slot.file) : QString()); });
        connect(slot.button, &QPushButton::clicked, this, [this, &slot] {
            const QString path =
                QFileDialog::getOpenFileName(this, slot.name + " file", fromPath(m_files.source.parent_path()),
                                             slot.side ? filters::vectorsToOpen : filters::pairsToOpen);
            if (!path.isEmpty())
                set(slot, slot.side ? folderIfModel(path) : path);
        });
    }
    setFiles({});
}

void FilesForm::setFiles(const DatasetFiles &files)
{
    m_files = files;
    for (const Slot &slot : m_slots) {
        slot.detail->clear();
        refresh(slot);
    }
}

void FilesForm::refresh(const Slot &slot)
{
    const Path &path = m_files.*slot.file;
    const int room = slot.button->width() - slot.detail->sizeHint().width() - 36;
    const BySide<std::string> lists = DatasetFiles{m_files.pairs, m_files.test}.shortNames();
    const QString whole = plainText(slot.side                               ? m_files.shortNames()[*slot.side]
                                        : slot.file == &DatasetFiles::pairs ? lists.source
                                                                            : lists.target);
    // The folder, if there is one, is what tells two files apart.
    const QString name = fontMetrics().elidedText(whole, whole.contains('/') ? Qt::ElideRight : Qt::ElideMiddle, room);
    // A button takes & to mark a shortcut.
    slot.button->setText(path.empty() ? (slot.side ? "Choose…" : "Optional…") : QString(name).replace('&', "&&"));
    slot.button->setToolTip(plainTooltip(
        !path.empty()                           ? plainText(path.string())
            : slot.file == &DatasetFiles::pairs ? "Known pairs to learn from, one a line, source first."
            : slot.file == &DatasetFiles::test
            ? "Pairs to measure precision on. They never influence training."
            : "Word2vec, fastText, NumPy, safetensors, CSV, Parquet, JSON Lines, "
              "HDF5 or AnnData.\nFor a language model, choose its model.safetensors, or drop its folder here."));
    slot.tool->setVisible(!path.empty());
    setRole(slot.button, path.empty() ? "no-file" : "file");
}

void FilesForm::describe(const Dataset &dataset)
{
    const auto shape = [](const EmbeddingSet &set) {
        return concat(QLocale(QLocale::English).toString(qlonglong{set.rows()}).toStdString(), " × ", set.dimensions());
    };
    const std::array<std::string, 4> details{
        shape(*dataset.problem.source), shape(*dataset.problem.target),
        counted(std::ssize(dataset.problem.pairs), "pair"),
        counted(std::ssize(testQueries(dataset.test)), termsFor(*dataset.problem.source, *dataset.problem.target).row)};
    for (size_t i = 0; i < m_slots.size(); ++i) {
        m_slots[i].detail->setText((m_files.*m_slots[i].file).empty() ? QString() : QString::fromStdString(details[i]));
        refresh(m_slots[i]);
    }
}

void FilesForm::setVectors(Side side, const Path &path, const ReadOptions &options)
{
    m_files.vectors(side) = path;
    m_files.setReading(side, options);
    setFiles(DatasetFiles(m_files));
    Q_EMIT edited();
}

void FilesForm::set(const Slot &slot, const QString &path)
{
    if (slot.side) {
        Q_EMIT previewWanted(*slot.side, toPath(path));
        return;
    }
    m_files.*slot.file = toPath(path);
    slot.detail->clear();
    for (const Slot &each : m_slots)
        refresh(each);
    Q_EMIT edited();
}

void FilesForm::take(const DroppedFiles &dropped)
{
    const auto &[vectors, lists] = dropped;
    if (lists.empty() && vectors.size() == 1) {
        Q_EMIT previewWanted(m_files.source.empty() ? Side::Source : Side::Target, vectors.front());
        return;
    }

    // Text may be vectors too. Where those are lacking, it stands in for them.
    DatasetFiles next = vectors.size() >= 2 ? DatasetFiles{{}, {}, {}, {}, m_files.reading} : m_files;
    for (const Path &path : vectors) {
        if (next.target.empty() || next.source.empty() || vectors.size() == 1)
            (next.source.empty() ? next.source : next.target) = path;
    }
    for (const Path &path : lists) {
        const bool isTest = foldCase(path.stem().string()).find("test") != std::string::npos;
        (next.source.empty()       ? next.source
             : next.target.empty() ? next.target
             : isTest              ? next.test
                                   : next.pairs) = path;
    }
    for (const Side side : bothSides) {
        if (next.vectors(side) != m_files.vectors(side))
            next.choices[side] = {};
    }
    setFiles(next);
    Q_EMIT edited();
}

bool FilesForm::eventFilter(QObject *watched, QEvent *event)
{
    const Slot &slot =
        *std::find_if(m_slots.begin(), m_slots.end(), [&](const Slot &one) { return one.button == watched; });
    if (event->type() == QEvent::Resize)
        refresh(slot);
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
        return false;
    auto *drop = static_cast<QDropEvent *>(event);
    const QStringList paths = droppedFiles(*drop->mimeData());
    if (paths.size() != 1 || isWorkspaceName(toPath(paths.front())))
        return false;
    drop->acceptProposedAction();
    if (event->type() == QEvent::Drop)
        set(slot, paths.front());
    return true;
}

} // namespace alignscope
