#include "app/gui/main_window.h"

#include "app/gui/align_page.h"
#include "app/gui/toy_page.h"
#include "widgets/files_form.h"
#include "widgets/method_panel.h"
#include "widgets/notice.h"
#include "widgets/parts.h"
#include "widgets/paths.h"
#include "widgets/start_page.h"
#include "widgets/toy_controls.h"

#include <QApplication>
#include <QDropEvent>
#include <QShortcut>
#include <QStackedWidget>
#include <QTabBar>

namespace alignscope {
namespace {

enum Tab { StartTab, AlignTab, ToyTab };

} // namespace

DatasetFiles sampleFiles()
{
    const Path folder = toPath(QApplication::applicationDirPath()).parent_path() / "share/alignscope/sample";
    return {folder / "en.npy", folder / "fr.npy", folder / "seed.txt", folder / "test.txt"};
}

MainWindow::MainWindow(QWidget *parent)
    : QMainWindow(parent), m_exporter(this), m_tabs(new QTabBar), m_pages(new QStackedWidget),
      m_notice(new Notice(true)), m_start(new StartPage), m_align(new AlignPage(m_exporter))
{
    setWindowTitle("Alignscope");
    setAcceptDrops(true);
    m_pages->addWidget(m_start);
    m_pages->addWidget(m_align);
    auto *layout = column({makeTopBar(), m_notice}, 0);
    layout->addWidget(m_pages, 1);
    setCentralWidget(holding(layout));

    connect(m_tabs, &QTabBar::currentChanged, this, &MainWindow::showPage);
    connect(m_start, &StartPage::sampleChosen, this, [this] { alignPage().open(sampleFiles(), true); });
    connect(m_start, &StartPage::filesChosen, this, [this](const DatasetFiles &files) { alignPage().open(files); });
    connect(m_start, &StartPage::toyChosen, this, [this] { toyPage(); });
    connect(m_start, &StartPage::syntheticChosen, this, [this] {
        alignPage().methodPanel().setMethod("mmd-net");
        m_align->generate({});
    });
    connect(&m_exporter, &Exporter::failed, this,
            [this](const QString &message) { m_notice->say(Notice::Kind::Bad, "Nothing was saved", message); });
    new QShortcut(QKeySequence("Ctrl+Q"), this, this, &QWidget::close);
}

MainWindow::~MainWindow()
{
    // The pages use the exporter, which would otherwise go first.
    delete m_pages;
}

QWidget *MainWindow::makeTopBar()
{
    for (const char *title : {"Start", "Alignment", "Toy lab"})
        m_tabs->addTab(title);
    auto *logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/alignscope.svg").pixmap(22));
    QLabel *news = makeLabel({}, "lead");
    news->setObjectName("export news");
    news->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    news->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QPushButton *cancel = makeButton("Cancel");
    cancel->hide();

    const auto tell = [news, cancel](const QString &text, bool busy) {
        news->setText(text);
        cancel->setVisible(busy);
    };
    connect(&m_exporter, &Exporter::progressed, this,
            [tell](double fraction) { tell(QString("Saving… %1%").arg(qRound(100 * fraction)), true); });
    connect(&m_exporter, &Exporter::failed, this, [tell] { tell({}, false); });
    connect(&m_exporter, &Exporter::saved, this, [this, tell](const QString &path) {
        m_notice->hide();
        tell("Saved " + path, false);
    });
    connect(cancel, &QPushButton::clicked, this, [this, tell] {
        m_exporter.cancel();
        tell("The export was cancelled", false);
    });

    auto *layout = row({logo, makeLabel("Alignscope", "heading"), m_tabs, cancel}, 8);
    layout->insertSpacing(2, 20);
    layout->insertWidget(4, news, 1);
    layout->setContentsMargins(16, 0, spacing, 0);
    QWidget *bar = holding(layout);
    bar->setProperty("role", "top");
    return bar;
}

void MainWindow::showPage(int tab)
{
    if (tab == ToyTab && m_toy == nullptr)
        m_pages->addWidget(m_toy = new ToyPage(m_exporter));
    m_pages->setCurrentIndex(tab);
}

AlignPage &MainWindow::alignPage()
{
    m_tabs->setCurrentIndex(AlignTab);
    return *m_align;
}

ToyPage &MainWindow::toyPage()
{
    m_tabs->setCurrentIndex(ToyTab);
    return *m_toy;
}

bool MainWindow::isBusy() const
{
    return m_exporter.isBusy() || m_align->isBusy() || (m_toy != nullptr && m_toy->isBusy());
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (!droppedFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent *event)
{
    const QStringList paths = droppedFiles(*event->mimeData());
    if (m_tabs->currentIndex() == StartTab)
        m_start->takeFiles(paths);
    else if (m_tabs->currentIndex() == ToyTab && paths.size() == 1)
        m_toy->controls().setShapeFile(toPath(paths.front()));
    else
        alignPage().takeFiles(paths);
    event->acceptProposedAction();
}

} // namespace alignscope
