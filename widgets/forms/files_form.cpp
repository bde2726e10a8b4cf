#include "widgets/forms/files_form.h"

#include "core/data/text.h"
#include "core/io/stored/workspace_file.h"
#include "core/retrieve/precision.h"
#include "widgets/common/builders.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QGridLayout>
#include <QMimeData>
#include <QToolButton>

namespace alignscope {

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
    : QWidget(parent), m_slots{{{&DatasetFiles::source, "Source"},
                                {&DatasetFiles::target, "Target"},
                                {&DatasetFiles::pairs, "Pairs", true},
                                {&DatasetFiles::test, "Test", true}}}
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
        slot.clear = new QToolButton;
        slot.clear->setIcon(QIcon(":/icons/close.svg"));
        slot.clear->setIconSize({12, 12});
        slot.clear->setToolTip("Use no " + slot.name.toLower() + " file");
        slot.clear->setAccessibleName(slot.clear->toolTip());
        auto *inside = row({nullptr, slot.detail, slot.clear}, 2);
        inside->setContentsMargins(8, 0, slot.optional ? 3 : 8, 0);
        slot.button->setLayout(inside);
        const int line = grid->rowCount();
        grid->addWidget(makeLabel(slot.name), line, 0);
        grid->addWidget(slot.button, line, 1);

        connect(slot.clear, &QToolButton::clicked, this, [this, &slot] { set(slot, {}); });
        connect(slot.button, &QPushButton::clicked, this, [this, &slot] {
            const QString path =
                QFileDialog::getOpenFileName(this, slot.name + " file", fromPath(m_files.source.parent_path()),
                                             (slot.optional ? "Pair lists (*.txt *.csv *.tsv)"
                                                            : "Vectors (*.vec *.txt *.bin *.npy *.npz *.safetensors "
                                                              "*.csv *.tsv *.fvecs *.gz *.bz2 *.xz *.zip)")
                                                 + QString(";;All files (*)"));
            if (!path.isEmpty())
                set(slot, path);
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
    const bool removable = slot.optional && !path.empty();
    const int room = slot.button->width() - slot.detail->sizeHint().width() - (removable ? 40 : 24);
    const QString name = fontMetrics().elidedText(plainText(path.filename().string()), Qt::ElideMiddle, room);
    // A button takes & to mark a shortcut.
    slot.button->setText(path.empty() ? (slot.optional ? "Optional…" : "Choose…") : QString(name).replace('&', "&&"));
    slot.button->setToolTip(
        plainTooltip(!path.empty()                           ? plainText(path.string())
                         : slot.file == &DatasetFiles::pairs ? "Known pairs to learn from, one a line, source first."
                         : slot.file == &DatasetFiles::test
                         ? "Pairs to measure precision on. They never influence training."
                         : "Word2vec, GloVe, fastText, NumPy, safetensors or a table, packed or not."));
    slot.clear->setVisible(removable);
    setRole(slot.button, path.empty() ? "no-file" : "file");
}

void FilesForm::describe(const Dataset &dataset)
{
    const auto shape = [](const EmbeddingSet &set) {
        return concat(QLocale(QLocale::English).toString(qlonglong{set.rows()}).toStdString(), " × ", set.dimensions());
    };
    const std::array<std::string, 4> details{shape(*dataset.problem.source), shape(*dataset.problem.target),
                                             counted(std::ssize(dataset.problem.pairs), "pair"),
                                             counted(std::ssize(testQueries(dataset.test)), "word")};
    for (size_t i = 0; i < m_slots.size(); ++i) {
        m_slots[i].detail->setText((m_files.*m_slots[i].file).empty() ? QString() : QString::fromStdString(details[i]));
        refresh(m_slots[i]);
    }
}

void FilesForm::setVectors(Side side, const Path &path, const ReadOptions &options)
{
    (side == Side::Source ? m_files.source : m_files.target) = path;
    m_files.choices[side].tensor = options.tensor;
    m_files.reading.maxRows = options.maxRows;
    setFiles(DatasetFiles(m_files));
    Q_EMIT edited();
}

void FilesForm::set(const Slot &slot, const QString &path)
{
    if (!slot.optional) {
        Q_EMIT previewWanted(slot.file == &DatasetFiles::source ? Side::Source : Side::Target, toPath(path));
        return;
    }
    m_files.*slot.file = toPath(path);
    slot.detail->clear();
    refresh(slot);
    Q_EMIT edited();
}

void FilesForm::take(const QStringList &paths)
{
    std::vector<Path> vectors;
    std::vector<Path> lists;
    for (const QString &name : paths) {
        const Path path = toPath(name);
        const std::string extension = extensionOf(path);
        if (extension != ".vocab" && path.filename() != "tokenizer.json" && path.filename() != "metadata.tsv")
            (extension == ".txt" || extension == ".csv" || extension == ".tsv" ? lists : vectors).push_back(path);
    }
    if (paths.size() == 1 && vectors.size() == 1) {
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
    for (const size_t side : {0, 1}) {
        if (next.*m_slots[side].file != m_files.*m_slots[side].file)
            next.choices[bothSides[side]] = {};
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
