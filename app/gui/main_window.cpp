#include "app/gui/main_window.h"

#include "app/gui/align/align_page.h"
#include "app/gui/align/preview_controller.h"
#include "app/gui/experiments/experiments_page.h"
#include "app/gui/toy/toy_page.h"
#include "app/gui/workspace/recent_workspaces.h"
#include "widgets/common/app_style.h"
#include "widgets/common/builders.h"
#include "widgets/common/dock_area.h"
#include "widgets/common/notice.h"
#include "widgets/common/paths.h"
#include "widgets/forms/files_form.h"
#include "widgets/forms/method_panel.h"
#include "widgets/forms/start_page.h"
#include "widgets/plots/theme.h"
#include "widgets/toy/toy_controls.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDockWidget>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QTabBar>

namespace alignscope {
namespace {

enum Tab { StartTab, AlignTab, ToyTab, ExperimentsTab };

QSettings settings()
{
    return QSettings("alignscope", "alignscope");
}

} // namespace

MainWindow::MainWindow(bool remembers, QWidget *parent)
    : QMainWindow(parent), m_remembers(remembers), m_exporter(this), m_tabs(new QTabBar), m_pages(new QStackedWidget),
      m_news(makeLabel({}, "lead")), m_cancel(makeButton("Cancel")), m_notice(new Notice(true)), m_start(new StartPage),
      m_align(new AlignPage(m_exporter)), m_experiments(new ExperimentsPage(m_align->session(), m_exporter)),
      m_opener(m_align->notice()),
      m_keeper(std::make_unique<Keeper>(m_align->session(), [this] { return m_align->viewState(); }, remembers))
{
    setWindowTitle("Alignscope");
    setAcceptDrops(true);
    m_pages->addWidget(m_start);
    m_pages->addWidget(m_align);
    m_pages->addWidget(m_experiments);
    auto *layout = column({makeTopBar(), m_notice}, 0);
    layout->addWidget(m_pages, 1);
    setCentralWidget(holding(layout));
    connect(m_tabs, &QTabBar::currentChanged, this, &MainWindow::showPage);
    connectStartPage();
    connectKeeper();
    for (FilesForm *form : findChildren<FilesForm *>())
        servePreviews(*form);

    const QSize usual(1440, 860);
    resize(remembers ? usual.boundedTo(screen()->availableSize()) : usual);
    if (remembers) {
        restoreGeometry(settings().value("geometry").toByteArray());
        m_align->docks().restoreState(settings().value("panels").toByteArray());
        m_start->setRecent(recentWorkspaces());
    }
}

MainWindow::~MainWindow()
{
    // The keeper uses a page, and the pages use the exporter, which would otherwise go first.
    m_keeper.reset();
    delete m_pages;
}

QWidget *MainWindow::makeTopBar()
{
    for (const char *title : {"Start", "Alignment", "Toy lab", "Experiments"})
        m_tabs->addTab(title);
    m_tabs->setAccessibleName("Page");
    auto *logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/alignscope.svg").pixmap(22));
    m_news->setObjectName("news");
    m_news->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_news->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_cancel->hide();

    connect(&m_exporter, &Exporter::progressed, this,
            [this](double fraction) { tell(QString("Saving… %1%").arg(qRound(100 * fraction)), true); });
    connect(&m_exporter, &Exporter::failed, this, [this](const QString &message) {
        tell({});
        m_notice->say(Notice::Kind::Bad, "Nothing was saved", message);
    });
    connect(&m_exporter, &Exporter::saved, this, [this](const QString &path) {
        m_notice->hide();
        tell("Saved " + path);
    });
    connect(m_cancel, &QPushButton::clicked, this, [this] {
        m_exporter.cancel();
        tell("The export was cancelled");
    });
    connect(m_align, &AlignPage::told, this, [this](const QString &news) { tell(news); });

    auto *layout = row({logo, makeLabel("Alignscope", "heading"), m_tabs, m_cancel}, 8);
    layout->insertSpacing(2, 20);
    layout->insertWidget(4, m_news, 1);
    layout->addWidget(makeMenus(), 0, Qt::AlignVCenter);
    layout->setContentsMargins(16, 0, 8, 0);
    QWidget *bar = holding(layout);
    bar->setProperty("role", "top");
    return bar;
}

QMenuBar *MainWindow::makeMenus()
{
    auto *bar = new QMenuBar;
    bar->setNativeMenuBar(false);
    bar->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    const AlignPage::Actions &actions = m_align->menuActions();
    QMenu *file = bar->addMenu("&File");
    file->addAction("Open a workspace…", QKeySequence::Open, this, [this] { openWorkspace({}); });
    QMenu *recent = file->addMenu("Recent workspaces");
    connect(file, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const auto &entry : recentWorkspaces())
            recent->addAction(QString(entry.first).replace('&', "&&"), this,
                              [this, path = toPath(entry.second)] { openWorkspace(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    file->addAction("Save the workspace", QKeySequence::Save, this, [this] { saveWorkspace(false); });
    file->addAction("Save the workspace as…", QKeySequence("Ctrl+Shift+S"), this, [this] { saveWorkspace(true); });
    file->addSeparator();
    file->addActions({actions.openMap, actions.copyCommand});
    file->addSeparator();
    file->addAction("Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);

    QMenu *edit = bar->addMenu("&Edit");
    edit->addActions({actions.undo, actions.redo, actions.goOn});
    edit->addSeparator();
    edit->addActions({actions.find, actions.deselect});
    addViewMenu(*bar);
    return bar;
}

void MainWindow::addViewMenu(QMenuBar &bar)
{
    QMenu *view = bar.addMenu("&View");
    const QList<QDockWidget *> panels = m_align->docks().panels();
    for (qsizetype i = 0; i < panels.size(); ++i)
        view->addAction(panels[i]->windowTitle(), QKeySequence(QString("Ctrl+%1").arg(i + 1)), this,
                        [this, panel = panels[i]] {
                            alignPage();
                            DockArea::reveal(panel);
                        });
    view->addSeparator();
    view->addAction("Reset the layout", &m_align->docks(), &DockArea::resetLayout);
    QAction *dark = view->addAction("Dark theme", QKeySequence("Ctrl+Shift+D"), this, [this](bool on) {
        applyTheme(on);
        if (m_remembers)
            settings().setValue("dark", on);
    });
    dark->setCheckable(true);
    dark->setChecked(theme::isDark());
}

void MainWindow::connectStartPage()
{
    connect(m_start, &StartPage::sampleChosen, this,
            [this] { alignPage().open(sampleFiles(), [this] { m_align->start(); }); });
    connect(m_start, &StartPage::filesChosen, this, [this](const DatasetFiles &files) { alignPage().open(files); });
    connect(m_start, &StartPage::toyChosen, this, [this] { toyPage(); });
    connect(m_start, &StartPage::workspaceChosen, this, [this](const QString &path) { openWorkspace(toPath(path)); });
    connect(m_start, &StartPage::syntheticChosen, this, [this] {
        alignPage().methodPanel().setSpec({"mmd-net"});
        m_align->generate({});
    });
}

void MainWindow::connectKeeper()
{
    Keeper *keeper = m_keeper.get();
    connect(&m_opener, &WorkspaceOpener::opened, keeper, &Keeper::restore);
    connect(keeper, &Keeper::restored, m_align, &AlignPage::restoreView);
    connect(keeper, &Keeper::pathChanged, this, [this] {
        const Path &path = m_keeper->path();
        setWindowTitle(path.empty()
                           ? "Alignscope"
                           : (isUntitled(path) ? "Untitled" : theme::plain(path.stem().string())) + " – Alignscope");
    });
    connect(keeper, &Keeper::saved, this, [this] {
        const Path &path = m_keeper->path();
        if (m_notice->heading() == "The workspace could not be saved")
            m_notice->hide();
        if (!path.empty() && !m_exporter.isBusy())
            tell(isUntitled(path) ? "Autosaved. Ctrl+S gives the workspace a name"
                                  : "Saved " + theme::plain(path.filename().string()));
    });
    connect(keeper, &Keeper::failed, this, [this](const QString &message) {
        m_notice->say(Notice::Kind::Bad, "The workspace could not be saved", message);
        m_notice->offer("Save it elsewhere…", [this] { saveWorkspace(true); });
    });
    connect(keeper, &Keeper::copied, this, [this] {
        m_notice->say(
            Notice::Kind::Warning, "This is a copy of the workspace",
            "It is open in another window, or its folder is read-only. Your changes go into an untitled one.");
    });
}

void MainWindow::tell(const QString &news, bool cancellable)
{
    m_news->setText(news);
    m_cancel->setVisible(cancellable);
}

void MainWindow::openWorkspace(const Path &path)
{
    const Path chosen = path.empty()
        ? toPath(QFileDialog::getOpenFileName(this, "Open a workspace", {}, "Workspaces (*.alignscope);;All files (*)"))
        : path;
    if (chosen.empty())
        return;
    alignPage().notice().hide();
    if (std::error_code ignored; std::filesystem::equivalent(chosen, m_keeper->path(), ignored)) {
        tell("That workspace is the one that is open");
        return;
    }
    if (!m_keeper->path().empty())
        m_keeper->schedule();
    m_opener.open(chosen);
}

void MainWindow::saveWorkspace(bool anew)
{
    if (!m_align->session().data()) {
        tell("There is nothing to save yet");
        return;
    }
    Path path = m_keeper->path();
    if (anew || path.empty() || isUntitled(path))
        path = m_exporter.askPath("Save the workspace", "workspace.alignscope", "Workspaces (*.alignscope)");
    if (!path.empty())
        m_keeper->saveAs(path);
}

void MainWindow::showPage(int tab)
{
    if (tab == ToyTab && m_toy == nullptr)
        m_pages->addWidget(m_toy = new ToyPage(m_exporter));
    if (tab == StartTab && m_remembers)
        m_start->setRecent(recentWorkspaces());
    m_pages->setCurrentWidget(std::array<QWidget *, 4>{m_start, m_align, m_toy, m_experiments}[tab]);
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

ExperimentsPage &MainWindow::experimentsPage()
{
    m_tabs->setCurrentIndex(ExperimentsTab);
    return *m_experiments;
}

bool MainWindow::isBusy() const
{
    return m_experiments->isBusy() || m_exporter.isBusy() || m_keeper->isBusy() || m_opener.isBusy()
        || m_align->isBusy() || (m_toy != nullptr && m_toy->isBusy());
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    if (const QString problem = m_keeper->finish(); !problem.isEmpty()) {
        QMessageBox box(QMessageBox::Warning, "Alignscope",
                        "The workspace could not be saved, so closing loses the latest work.\n\n" + problem,
                        QMessageBox::Close | QMessageBox::Cancel, this);
        box.setTextFormat(Qt::PlainText);
        if (box.exec() != QMessageBox::Close) {
            event->ignore();
            return;
        }
    }
    if (m_remembers) {
        settings().setValue("geometry", saveGeometry());
        settings().setValue("panels", m_align->docks().saveState());
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (!droppedFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent *event)
{
    const QStringList paths = droppedFiles(*event->mimeData());
    if (paths.size() == 1 && extensionOf(toPath(paths.front())) == workspaceExtension)
        openWorkspace(toPath(paths.front()));
    else if (m_tabs->currentIndex() == ExperimentsTab && paths.size() == 1)
        m_experiments->openSweep(toPath(paths.front()));
    else if (m_tabs->currentIndex() == StartTab)
        m_start->takeFiles(paths);
    else if (m_tabs->currentIndex() == ToyTab && paths.size() == 1)
        m_toy->controls().setShapeFile(toPath(paths.front()));
    else
        alignPage().takeFiles(paths);
    event->acceptProposedAction();
}

} // namespace alignscope
