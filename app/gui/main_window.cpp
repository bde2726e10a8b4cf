#include "app/gui/main_window.h"

#include "app/gui/align/align_page.h"
#include "app/gui/align/drift_card.h"
#include "app/gui/align/preview_controller.h"
#include "app/gui/compare/compare_page.h"
#include "app/gui/dropped_files.h"
#include "app/gui/experiments/experiments_page.h"
#include "app/gui/join/join_page.h"
#include "app/gui/toy/toy_page.h"
#include "app/gui/workspace/recent_workspaces.h"
#include "core/workflow/joining.h"
#include "widgets/common/app_style.h"
#include "widgets/common/builders.h"
#include "widgets/common/dock_area.h"
#include "widgets/common/notice.h"
#include "widgets/common/panel_enlarger.h"
#include "widgets/common/paths.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/files_form.h"
#include "widgets/forms/method_panel.h"
#include "widgets/forms/start_page.h"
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

enum Tab { StartTab, CompareTab, AlignTab, JoinTab, ToyTab, ExperimentsTab };

QSettings settings()
{
    return QSettings("alignscope", "alignscope");
}

} // namespace

MainWindow::MainWindow(JobPool &pool, bool persistent, QWidget *parent)
    : QMainWindow(parent), m_pool(pool), m_persistent(persistent), m_exporter(pool, this), m_tabs(new QTabBar),
      m_pages(new QStackedWidget), m_status(makeLabel({}, "lead")), m_cancel(makeButton("Cancel")),
      m_notice(new Notice(true)), m_start(new StartPage), m_align(new AlignPage(pool, m_exporter)),
      m_experiments(new ExperimentsPage(m_align->session(), m_exporter)), m_opener(pool, m_align->notice()),
      m_autosaver(std::make_unique<WorkspaceAutosaver>(
          m_align->session(), [this] { return m_align->viewState(); }, persistent)),
      m_dropSorting(pool, Lane::Interactive)
{
    setWindowTitle("Alignscope");
    setAcceptDrops(true);
    m_pages->addWidget(m_start);
    m_pages->addWidget(m_align);
    m_pages->addWidget(m_experiments);
    new PanelEnlarger(*m_align);
    new PanelEnlarger(*m_experiments);
    auto *layout = column({makeTopBar(), m_notice}, 0);
    layout->addWidget(m_pages, 1);
    setCentralWidget(widgetWith(layout));
    connect(m_tabs, &QTabBar::currentChanged, this, &MainWindow::showPage);
    connectStartPage();
    connectAutosaver();
    connect(m_align->findChild<DriftCard *>(), &DriftCard::comparisonWanted, this, [this] {
        const DatasetFiles &files = m_align->session().inputs().files;
        comparePage().compare(
            {{files.source, files.target}, {files.readingOf(Side::Source), files.readingOf(Side::Target)}});
    });
    for (FilesForm *form : findChildren<FilesForm *>())
        connectPreviews(*form, pool);
    connect(&m_dropSorting, &JobQueue::failed, this, [this](const QString &message) {
        m_notice->showMessage(Notice::Kind::Bad, "Nothing was opened", message);
    });
    connect(&m_closeTimer, &QTimer::timeout, this, [this] {
        if (!hasUnsavedJobs())
            close();
    });

    const QSize usual(1440, 860);
    resize(persistent ? usual.boundedTo(screen()->availableSize()) : usual);
    if (persistent) {
        restoreGeometry(settings().value("geometry").toByteArray());
        m_align->docks().restoreLayout(settings().value("panels").toByteArray());
        m_start->setRecent(recentWorkspaces());
    }
}

MainWindow::~MainWindow()
{
    // The autosaver uses a page, and the pages use the exporter, which would otherwise go first.
    m_autosaver.reset();
    delete m_pages;
}

QWidget *MainWindow::makeTopBar()
{
    for (const char *title : {"Start", "Compare", "Alignment", "Batches", "Toy lab", "Experiments"})
        m_tabs->addTab(title);
    m_tabs->setAccessibleName("Page");
    auto *logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/alignscope.svg").pixmap(22));
    m_status->setObjectName("window status");
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_status->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_cancel->hide();

    connect(&m_exporter, &Exporter::progressed, this,
            [this](double fraction) { showStatus(QString("Saving… %1%").arg(qRound(100 * fraction)), true); });
    connect(&m_exporter, &Exporter::failed, this, [this](const QString &message) {
        showStatus({});
        m_notice->showMessage(Notice::Kind::Bad, "Nothing was saved", message);
    });
    connect(&m_exporter, &Exporter::saved, this, [this](const QString &path) {
        m_notice->hide();
        showStatus("Saved " + path);
    });
    connect(&m_exporter, &Exporter::warned, this, [this](const QString &warnings) {
        m_notice->showMessage(Notice::Kind::Warning, "Saved, with warnings", warnings);
    });
    connect(m_cancel, &QPushButton::clicked, this, [this] {
        m_exporter.cancel();
        showStatus("The export was cancelled");
    });
    connect(m_align, &AlignPage::statusPosted, this, [this](const QString &status) { showStatus(status); });

    auto *layout = row({logo, makeLabel("Alignscope", "heading"), m_tabs, m_cancel}, 8);
    layout->insertSpacing(2, 20);
    layout->insertWidget(4, m_status, 1);
    layout->addWidget(m_menus = makeMenus(), 0, Qt::AlignVCenter);
    layout->setContentsMargins(16, 0, 8, 0);
    QWidget *bar = widgetWith(layout);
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
    edit->addActions({actions.undo, actions.redo, actions.continueTraining});
    edit->addSeparator();
    edit->addActions({actions.find, actions.deselect});
    addViewMenu(*bar);
    return bar;
}

void MainWindow::addViewMenu(QMenuBar &bar)
{
    QMenu *view = bar.addMenu("&View");
    const QList<QDockWidget *> panels = m_align->docks().panels();
    for (qsizetype i = 0; i < panels.size(); ++i) {
        QAction *action = view->addAction(panels[i]->windowTitle(), QKeySequence(QString("Ctrl+%1").arg(i + 1)), this,
                                          [this, panel = panels[i]] {
                                              alignPage();
                                              DockArea::reveal(panel);
                                          });
        connect(panels[i], &QWidget::windowTitleChanged, action, &QAction::setText);
    }
    view->addSeparator();
    view->addAction("Fill the window with a panel", Qt::Key_F11, this, [this] {
        if (auto *enlarger = m_pages->currentWidget()->findChild<PanelEnlarger *>())
            enlarger->toggle();
    });
    view->addAction("Reset the layout", &m_align->docks(), &DockArea::resetLayout);
    m_darkTheme = view->addAction("Dark theme", QKeySequence("Ctrl+Shift+D"), this, [this](bool on) {
        Q_EMIT themeChosen(on ? Palette::dark() : Palette::light());
        if (m_persistent)
            settings().setValue("dark", on);
    });
    m_darkTheme->setCheckable(true);
}

void MainWindow::setColours(const Palette &colours)
{
    m_colours = colours;
    m_darkTheme->setChecked(colours.isDark());
    colourFigures(*this, colours);
}

void MainWindow::connectStartPage()
{
    connect(m_start, &StartPage::sampleChosen, this,
            [this] { alignPage().open(sampleFiles(), [this] { m_align->start(); }); });
    connect(m_start, &StartPage::cellsChosen, this, [this] {
        alignPage().methodPanel().setSpec({"auto"});
        m_align->open(cellsSampleFiles(), [this] {
            m_align->colourBy("cell_type");
            m_align->start();
        });
    });
    connect(m_start, &StartPage::unpairedCellsChosen, this, [this] {
        DatasetFiles files = cellsSampleFiles();
        files.pairs.clear();
        alignPage().methodPanel().setSpec({"auto"});
        m_align->open(files, [this] {
            m_align->colourBy("cell_type");
            m_align->picture().showView(PictureCard::View::Modes);
            m_align->start();
        });
    });
    connect(m_start, &StartPage::filesChosen, this, [this](const DatasetFiles &files) { alignPage().open(files); });
    connect(m_start, &StartPage::batchesChosen, this,
            [this] { joinPage().open({{batchesSampleFile()}}, JoinSettings{.by = "batch", .check = "kind"}, true); });
    connect(m_start, &StartPage::toyChosen, this, [this] { toyPage(); });
    connect(m_start, &StartPage::workspaceChosen, this, [this](const QString &path) { openWorkspace(toPath(path)); });
    connect(m_start, &StartPage::syntheticChosen, this, [this] {
        alignPage().methodPanel().setSpec({"mmd-net"});
        m_align->generate({});
    });
}

void MainWindow::connectAutosaver()
{
    WorkspaceAutosaver *autosaver = m_autosaver.get();
    connect(&m_opener, &WorkspaceOpener::opened, autosaver, &WorkspaceAutosaver::restore);
    connect(autosaver, &WorkspaceAutosaver::restored, m_align, &AlignPage::restoreView);
    connect(autosaver, &WorkspaceAutosaver::pathChanged, this, [this] {
        const Path &path = m_autosaver->path();
        setWindowTitle(path.empty()
                           ? "Alignscope"
                           : (isUntitled(path) ? "Untitled" : plainText(path.stem().string())) + " – Alignscope");
    });
    connect(autosaver, &WorkspaceAutosaver::saved, this, [this] {
        const Path &path = m_autosaver->path();
        if (m_notice->heading() == "The workspace could not be saved")
            m_notice->hide();
        showSaved(path);
    });
    connect(autosaver, &WorkspaceAutosaver::failed, this, [this](const QString &message) {
        m_notice->showMessage(Notice::Kind::Bad, "The workspace could not be saved", message);
        m_notice->addButton("Save it elsewhere…", [this] { saveWorkspace(true); });
    });
    connect(autosaver, &WorkspaceAutosaver::openedAsCopy, this, [this] {
        m_notice->showMessage(
            Notice::Kind::Warning, "This is a copy of the workspace",
            "It is open in another window, or its folder is read-only. Your changes go into an untitled one.");
    });
}

void MainWindow::showSaved(const Path &workspace)
{
    if (!workspace.empty() && !m_exporter.isBusy())
        showStatus(isUntitled(workspace) ? "Autosaved. Ctrl+S gives the workspace a name"
                                         : "Saved " + plainText(workspace.filename().string()));
}

void MainWindow::showStatus(const QString &status, bool cancellable)
{
    m_status->setText(status);
    m_cancel->setVisible(cancellable);
}

void MainWindow::openWorkspace(const Path &path)
{
    const Path chosen = path.empty()
        ? toPath(QFileDialog::getOpenFileName(this, "Open a workspace", {}, "Workspaces (*.alignscope);;All files (*)"))
        : path;
    if (chosen.empty())
        return;
    // What is wrong with a file that cannot be read is for the opener to say.
    if (bool ofJoin = false; failureOf([&] { ofJoin = looksLikeJoinWorkspace(chosen); }).isEmpty() && ofJoin) {
        joinPage().session().openWorkspace(chosen);
        return;
    }
    alignPage().notice().hide();
    if (std::error_code ignored; std::filesystem::equivalent(chosen, m_autosaver->path(), ignored)) {
        showStatus("That workspace is the one that is open");
        return;
    }

    m_opener.open(chosen);
}

void MainWindow::saveWorkspace(bool anew)
{
    const bool ofJoin = m_tabs->currentIndex() == JoinTab;
    if (ofJoin ? !m_join->session().result() : !m_align->session().data()) {
        showStatus("There is nothing to save yet");
        return;
    }
    Path path = ofJoin ? m_join->session().path() : m_autosaver->path();
    if (anew || path.empty() || isUntitled(path))
        path = m_exporter.askPath("Save the workspace", "workspace.alignscope", "Workspaces (*.alignscope)");
    if (!path.empty())
        ofJoin ? m_join->session().saveAs(path) : m_autosaver->saveAs(path);
}

void MainWindow::showPage(int tab)
{
    if (tab == ToyTab && m_toy == nullptr) {
        m_pages->addWidget(m_toy = new ToyPage(m_pool, m_exporter));
        new PanelEnlarger(*m_toy);
        colourFigures(*m_toy, m_colours);
    }
    if (tab == CompareTab && m_compare == nullptr) {
        m_pages->addWidget(m_compare = new ComparePage(m_pool, m_exporter));
        new PanelEnlarger(*m_compare);
        colourFigures(*m_compare, m_colours);
    }
    if (tab == JoinTab && m_join == nullptr) {
        m_pages->addWidget(m_join = new JoinPage(m_pool, m_exporter, m_persistent));
        new PanelEnlarger(*m_join);
        colourFigures(*m_join, m_colours);
        connect(&m_join->session(), &JoinSession::saved, this, [this] { showSaved(m_join->session().path()); });
    }
    if (tab == StartTab && m_persistent)
        m_start->setRecent(recentWorkspaces());
    m_pages->setCurrentWidget(std::array<QWidget *, 6>{m_start, m_compare, m_align, m_join, m_toy, m_experiments}[tab]);
}

ComparePage &MainWindow::comparePage()
{
    m_tabs->setCurrentIndex(CompareTab);
    return *m_compare;
}

AlignPage &MainWindow::alignPage()
{
    m_tabs->setCurrentIndex(AlignTab);
    return *m_align;
}

JoinPage &MainWindow::joinPage()
{
    m_tabs->setCurrentIndex(JoinTab);
    return *m_join;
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
    return m_experiments->isBusy() || m_exporter.isBusy() || m_autosaver->isBusy() || m_opener.isBusy()
        || m_dropSorting.isBusy() || m_align->isBusy() || (m_join != nullptr && m_join->isBusy())
        || (m_compare != nullptr && m_compare->isBusy()) || (m_toy != nullptr && m_toy->isBusy());
}

bool MainWindow::hasUnsavedJobs() const
{
    return m_exporter.isBusy() || m_align->session().trainer().isRunning()
        || (m_join != nullptr && m_join->session().hasUnsavedWork());
}

void MainWindow::closeWithoutAsking()
{
    m_asksOnClose = false;
    close();
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    m_align->session().stop();
    if (m_join != nullptr)
        m_join->session().stop();
    const bool waits = hasUnsavedJobs();
    m_pages->setEnabled(!waits);
    m_menus->setEnabled(!waits);
    if (waits) {
        showStatus("Closing as soon as everything is saved…", m_exporter.isBusy());
        m_closeTimer.start(30);
        event->ignore();
        return;
    }
    m_closeTimer.stop();
    const QString failure = m_autosaver->finish();
    if (!failure.isEmpty() && m_asksOnClose) {
        QMessageBox box(QMessageBox::Warning, "Alignscope", "The workspace could not be saved.\n\n" + failure,
                        QMessageBox::Close | QMessageBox::Cancel, this);
        box.setTextFormat(Qt::PlainText);
        if (box.exec() != QMessageBox::Close) {
            showStatus({});
            event->ignore();
            return;
        }
    }
    if (m_persistent) {
        settings().setValue("geometry", saveGeometry());
        settings().setValue("panels", m_align->docks().savedLayout());
    }
    Q_EMIT closed(failure);
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (!droppedFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

/// Returns false if there is no workspace among them.
bool MainWindow::openDroppedWorkspaces(const QStringList &paths)
{
    std::vector<Path> workspaces;
    for (const QString &name : paths) {
        if (isWorkspaceName(toPath(name)))
            workspaces.push_back(toPath(name));
    }
    if (workspaces.empty())
        return false;
    if (std::ssize(workspaces) < paths.size()) {
        m_notice->showMessage(Notice::Kind::Warning, "Nothing was opened",
                              "A workspace names its own files. Drop either workspaces, or vectors and pair lists.");
        return true;
    }
    openWorkspace(workspaces.front());
    if (workspaces.size() > 1)
        Q_EMIT moreWorkspacesDropped({workspaces.begin() + 1, workspaces.end()});
    return true;
}

void MainWindow::openDroppedData(const QStringList &names)
{
    std::vector<Path> paths(names.size());
    std::transform(names.begin(), names.end(), paths.begin(), toPath);
    if (m_tabs->currentIndex() == JoinTab) {
        m_join->open({paths});
        return;
    }
    m_dropSorting.enqueue([this, paths](const JobQueue::Reply &reply) {
        reply([this, dropped = sortDroppedFiles(paths)] {
            if (m_tabs->currentIndex() == StartTab)
                m_start->takeFiles(dropped);
            else if (m_tabs->currentIndex() == CompareTab)
                m_compare->takeFiles(dropped.vectors.empty() ? dropped.lists : dropped.vectors);
            else
                alignPage().takeFiles(dropped);
        });
    });
}

void MainWindow::dropEvent(QDropEvent *event)
{
    const QStringList paths = droppedFiles(*event->mimeData());
    event->acceptProposedAction();
    if (openDroppedWorkspaces(paths))
        return;
    if (m_tabs->currentIndex() == ExperimentsTab && paths.size() == 1)
        m_experiments->openSweep(toPath(paths.front()));

    else if (m_tabs->currentIndex() == ToyTab && paths.size() == 1)
        m_toy->controls().setShapeFile(toPath(paths.front()));
    else
        openDroppedData(paths);
}

} // namespace alignscope
