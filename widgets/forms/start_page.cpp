#include "widgets/forms/start_page.h"

#include "widgets/common/builders.h"
#include "widgets/forms/files_form.h"

#include <QComboBox>

namespace alignscope {
namespace {

QWidget *makeCard(const QString &picture, const QString &title, const QString &text,
                  std::initializer_list<QWidget *> controls)
{
    auto *layout = column({makeLabel(title, "heading"), makeLabel(text, "lead", true), nullptr}, 8);
    if (!picture.isEmpty()) {
        auto *image = new QLabel;
        image->setPixmap(QIcon(":/icons/" + picture + ".svg").pixmap(QSize(240, 120)));
        image->setAlignment(Qt::AlignCenter);
        layout->insertWidget(2, image, 100);
    }
    for (QWidget *control : controls)
        layout->addWidget(control);
    layout->setContentsMargins(20, 18, 20, 20);
    auto *card = new QFrame;
    card->setProperty("role", "card");
    card->setLayout(layout);
    card->setFixedSize(324, 412);
    return card;
}

} // namespace

StartPage::StartPage(QWidget *parent)
    : QWidget(parent), m_files(new FilesForm), m_encoding(makeChoice({}, {})), m_recent(widgetWith(column({}, 0)))
{
    QPushButton *sample = makeButton("Try the words", {}, "primary");
    QPushButton *cells = makeButton("Try the cells");
    QPushButton *modes = makeButton("Try the cells without pairs");
    QPushButton *batches = makeButton("Try correcting batches");
    QPushButton *toy = makeButton("Try the rotated square");
    QPushButton *synthetic = makeButton("Generate a larger set");
    connect(sample, &QPushButton::clicked, this, &StartPage::sampleChosen);
    connect(cells, &QPushButton::clicked, this, &StartPage::cellsChosen);
    connect(modes, &QPushButton::clicked, this, &StartPage::unpairedCellsChosen);
    connect(batches, &QPushButton::clicked, this, &StartPage::batchesChosen);
    connect(toy, &QPushButton::clicked, this, &StartPage::toyChosen);
    connect(synthetic, &QPushButton::clicked, this, &StartPage::syntheticChosen);

    QWidget *cards = widgetWith(row(
        {nullptr,
         makeCard("clouds", "Samples",
                  "Match English words to French, or two assays of the same cells. Without pairs several maps fit the "
                  "cells, and your answers pick one.",
                  {sample, cells, modes, batches}),
         makeFilesCard(),
         makeCard("square", "Toy data", "See why matching two distributions is ambiguous, and how one pair settles it.",
                  {toy, synthetic}),
         nullptr},
        20));
    QLabel *title = makeLabel("Align two embedding spaces", "display");
    QLabel *lead = makeLabel(
        "Learn a map from a handful of pairs or none, watch it train, and be told whether it worked.", "lead");
    title->setAlignment(Qt::AlignCenter);
    lead->setAlignment(Qt::AlignCenter);
    auto *layout = column({nullptr, title, lead, cards, widgetWith(row({nullptr, m_recent, nullptr})), nullptr}, 8);
    m_recent->setFixedWidth(3 * 324 + 2 * 20);
    setRecent({});
    layout->insertSpacing(3, 24);
    layout->setContentsMargins(spacing, spacing, spacing, spacing);
    setLayout(layout);
}

QWidget *StartPage::makeFilesCard()
{
    QPushButton *open = makeButton("Open the files");
    open->setEnabled(false);
    connect(open, &QPushButton::clicked, this, &StartPage::open);
    connect(m_files, &FilesForm::edited, this, [this, open] { open->setEnabled(isComplete()); });
    m_encoding->addItems({"UTF-8", "windows-1252", "windows-1251", "UTF-16LE", "Shift_JIS", "GB18030"});
    m_encoding->setToolTip("The encoding of text files without a byte-order mark.");
    m_encoding->setAccessibleName("Text encoding");
    // Previews read the files in it too.
    connect(m_encoding, &QComboBox::currentTextChanged, this, [this](const QString &encoding) {
        DatasetFiles files = m_files->files();
        files.reading.encoding = encoding.toStdString();
        m_files->setFiles(files);
    });
    QLabel *label = makeLabel("Text");
    label->setFixedWidth(48);
    return makeCard({}, "Your own files", "Choose two files of vectors, or drop them anywhere in this window.",
                    {widgetWith(column({m_files, widgetWith(row({label, m_encoding}, 5))}, 5)), new QWidget, open});
}

void StartPage::setRecent(const QList<std::pair<QString, QString>> &workspaces)
{
    for (QWidget *old : m_recent->findChildren<QWidget *>(Qt::FindDirectChildrenOnly)) {
        old->hide();
        old->deleteLater();
    }
    for (const auto &entry : workspaces.mid(0, 4) + QList<std::pair<QString, QString>>{{"Open a workspace…", {}}}) {
        QPushButton *button = makeButton(QString(entry.first).replace('&', "&&"), {}, "link");
        connect(button, &QPushButton::clicked, this, [this, path = entry.second] { Q_EMIT workspaceChosen(path); });
        m_recent->layout()->addWidget(button);
    }
}

bool StartPage::isComplete() const
{
    return !m_files->files().source.empty() && !m_files->files().target.empty();
}

void StartPage::takeFiles(const DroppedFiles &dropped)
{
    m_files->take(dropped);
    if (isComplete())
        open();
}

void StartPage::open()
{
    Q_EMIT filesChosen(m_files->files());
}

} // namespace alignscope
