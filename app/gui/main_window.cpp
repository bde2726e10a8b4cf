#include "app/gui/main_window.h"

#include "app/gui/align/align_page.h"
#include "app/gui/compare/compare_page.h"
#include "app/gui/experiments/experiments_page.h"
#include "app/gui/join/join_page.h"
#include "app/gui/shell/drop_router.h"
#include "app/gui/shell/examples.h"
#include "app/gui/shell/menus.h"
#include "app/gui/shell/top_bar.h"
#include "app/gui/toy/toy_page.h"
#include "app/gui/workspace/recent_workspaces.h"
#include "core/toy/toy_file.h"
#include "widgets/common/app_style.h"
#include "widgets/common/builders.h"
#include "widgets/common/dock_area.h"
#include "widgets/common/notice.h"
#include "widgets/common/panel_enlarger.h"
#include "widgets/common/paths.h"
#include "widgets/common/setup_fold.h"
#include "widgets/common/user_text.h"
#include "widgets/forms/method_panel.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QTabBar>

namespace alignscope {
namespace {

constexpr QSize usualWindowSize(1440, 860);
/// What a window manager adds around the window, at most.
constexpr QSize windowFrame(0, 40);

QSettings settings()
{
    return QSettings("alignscope", "alignscope");
}

} // namespace

MainWindow::MainWindow(JobPool &pool, bool persistent, QWidget *parent)
    : QMainWindow(parent), m_pool(pool), m_persistent(persistent), m_exporter(pool, this), m_pages(new QStackedWidget),
      m_notice(new Notice(true)), m_start(new StartPage), m_align(new AlignPage(pool, m_exporter)),
      m_experiments(new ExperimentsPage(m_align->session(), m_exporter)), m_menus(makeMenus(*this, *m_align)),
      m_top(new TopBar({"Start", "Compare", "Fit", "Join", "Toy lab", "Experiments"}, m_menus, m_exporter, *m_notice)),
      m_opener(pool, m_align->notice()), m_autosaver(std::make_unique<WorkspaceAutosaver>(
                                             m_align->session(), [this] { return m_align->viewState(); }, persistent)),
      m_drops(std::make_unique<DropRouter>(*this, *m_start, pool))
{
    setWindowTitle("Alignscope");
    setAcceptDrops(true);
    for (QWidget *page : std::initializer_list<QWidget *>{m_start, m_align, m_experiments})
        addPage(page);
    auto *layout = column({m_top, m_notice}, 0);
    layout->addWidget(m_pages, 1);
    setCentralWidget(widgetWith(layout));
    connect(&m_top->tabs(), &QTabBar::currentChanged, this, &MainWindow::followTab);
    connectPages();
    connectAutosaver();
    connect(&m_closeTimer, &QTimer::timeout, this, [this] {
        if (!hasUnsavedJobs())
            close();
    });

    resize(usualWindowSize.boundedTo(screen()->availableSize() - windowFrame));
    if (persistent) {
        restoreGeometry(settings().value("geometry").toByteArray());
        m_align->docks().restoreLayout(settings().value("layout").toByteArray());
        m_start->setRecent(recentWorkspaces());
    }
}

MainWindow::~MainWindow()
{
    // The autosaver uses a page, and the pages use the exporter, which would otherwise go first.
    m_autosaver.reset();
    delete m_pages;
}

void MainWindow::setColours(const Palette &colours)
{
    m_colours = colours;
    m_menus->findChild<QAction *>("Dark theme")->setChecked(colours.isDark());
    colourFigures(*this, colours);
}

void MainWindow::chooseDarkTheme(bool dark)
{
    Q_EMIT themeChosen(dark ? Palette::dark() : Palette::light());
    if (m_persistent)
        settings().setValue("dark", dark);
}

/// Where one page leads to another.
void MainWindow::connectPages()
{
    connect(m_start, &StartPage::exampleChosen, this, [this](Example example) { runExample(*this, example); });
    connect(m_start, &StartPage::workspaceChosen, this, [this](const QString &path) { openWorkspace(toPath(path)); });
    connect(m_align, &AlignPage::statusPosted, this, [this](const QString &status) { m_top->showStatus(status); });
    connect(m_align, &AlignPage::comparisonWanted, this, [this] {
        const DatasetFiles &files = m_align->session().inputs().files;
        comparePage().compare(
            {{files.source, files.target}, {files.readingOf(Side::Source), files.readingOf(Side::Target)}});
    });
    connect(&m_align->setup(), &FitSetup::joinWanted, this, [this](const JoinFiles &files) { joinPage().open(files); });
    connect(m_experiments, &ExperimentsPage::methodWanted, this, [this](const std::string &method) {
        alignPage().methodPanel().setSpec({method});
        setSetupOpen(true);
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
        m_top->showStatus(isUntitled(workspace) ? "Autosaved. Ctrl+S gives the workspace a name"
                                                : "Saved " + plainText(workspace.filename().string()));
}

void MainWindow::openWorkspace(const Path &path)
{
    const Path chosen = path.empty()
        ? toPath(QFileDialog::getOpenFileName(this, "Open a workspace", {}, "Workspaces (*.alignscope);;All files (*)"))
        : path;
    if (chosen.empty())
        return;
    // What is wrong with a file that cannot be read is for the opener to say.
    const auto is = [&](bool (*looksLike)(const Path &)) {
        bool found = false;
        return failureOf([&] { found = looksLike(chosen); }).isEmpty() && found;
    };
    if (is(looksLikeJoinWorkspace)) {
        joinPage().session().openWorkspace(chosen);
        return;
    }
    if (is(looksLikeToyWorkspace)) {
        toyPage().openWorkspace(chosen);
        return;
    }
    alignPage().notice().hide();
    if (std::error_code ignored; std::filesystem::equivalent(chosen, m_autosaver->path(), ignored)) {
        m_top->showStatus("That workspace is the one that is open");
        return;
    }

    m_opener.open(chosen);
}

void MainWindow::saveWorkspace(bool anew)
{
    const auto pathFor = [&](const Path &known) {
        return anew || known.empty() || isUntitled(known)
            ? m_exporter.askPath("Save the workspace", "workspace.alignscope", "Workspaces (*.alignscope)")
            : known;
    };
    if (page() == Page::Compare) {
        m_top->showStatus("A comparison has no workspace. Export saves its report");
    } else if (page() == Page::Toy) {
        if (const Path path = pathFor(m_toy->workspacePath()); !path.empty())
            m_toy->saveWorkspace(path);
    } else if (page() == Page::Join ? !m_join->session().result() : !m_align->session().data()) {
        m_top->showStatus("There is nothing to save yet");
    } else if (const Path path = pathFor(page() == Page::Join ? m_join->session().path() : m_autosaver->path());
               !path.empty()) {
        page() == Page::Join ? m_join->session().saveAs(path) : m_autosaver->saveAs(path);
    }
}

void MainWindow::addPage(QWidget *page)
{
    m_pages->addWidget(page);
    new PanelEnlarger(*page);
    colourFigures(*page, m_colours);
}

void MainWindow::followTab()
{
    if (page() == Page::Toy && m_toy == nullptr) {
        addPage(m_toy = new ToyPage(m_pool, m_exporter));
        connect(m_toy, &ToyPage::savingWanted, this, [this] { saveWorkspace(true); });
    }
    if (page() == Page::Compare && m_compare == nullptr)
        addPage(m_compare = new ComparePage(m_pool, m_exporter));
    if (page() == Page::Join && m_join == nullptr) {
        addPage(m_join = new JoinPage(m_pool, m_exporter, m_persistent));
        connect(&m_join->session(), &JoinSession::saved, this, [this] { showSaved(m_join->session().path()); });
        connect(&m_join->spaces(), &SpacesView::pairChosen, this, [this](const DatasetFiles &files, const Path &map) {
            alignPage().open(files, [this, map] { m_align->openMap(map); });
        });
    }
    if (page() == Page::Start && m_persistent)
        m_start->setRecent(recentWorkspaces());
    const std::array<QWidget *, 6> pages{m_start, m_compare, m_align, m_join, m_toy, m_experiments};
    m_pages->setCurrentWidget(pages.at(static_cast<size_t>(page())));
    if (!m_exporter.isBusy())
        m_top->showStatus({});
    Q_EMIT pageChanged();
}

MainWindow::Page MainWindow::page() const
{
    return static_cast<Page>(m_top->tabs().currentIndex());
}

void MainWindow::showPage(Page page)
{
    m_top->tabs().setCurrentIndex(static_cast<int>(page));
}

QWidget &MainWindow::shownPage() const
{
    return *m_pages->currentWidget();
}

bool MainWindow::isSetupOpen() const
{
    const auto *fold = shownPage().findChild<SetupFold *>();
    return fold != nullptr && fold->isOpen();
}

void MainWindow::setSetupOpen(bool open)
{
    if (auto *fold = shownPage().findChild<SetupFold *>())
        fold->setOpen(open);
}

ComparePage &MainWindow::comparePage()
{
    showPage(Page::Compare);
    return *m_compare;
}

AlignPage &MainWindow::alignPage()
{
    showPage(Page::Fit);
    return *m_align;
}

JoinPage &MainWindow::joinPage()
{
    showPage(Page::Join);
    return *m_join;
}

ToyPage &MainWindow::toyPage()
{
    showPage(Page::Toy);
    return *m_toy;
}

ExperimentsPage &MainWindow::experimentsPage()
{
    showPage(Page::Experiments);
    return *m_experiments;
}

bool MainWindow::isBusy() const
{
    return m_experiments->isBusy() || m_exporter.isBusy() || m_autosaver->isBusy() || m_opener.isBusy()
        || m_drops->isBusy() || m_align->isBusy() || (m_join != nullptr && m_join->isBusy())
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
        m_top->showStatus("Closing as soon as everything is saved…", m_exporter.isBusy());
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
            m_top->showStatus({});
            event->ignore();
            return;
        }
    }
    if (m_persistent) {
        settings().setValue("geometry", saveGeometry());
        settings().setValue("layout", m_align->docks().savedLayout());
    }
    Q_EMIT closed(failure);
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (!droppedFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent *event)
{
    std::vector<Path> paths;
    std::ranges::transform(droppedFiles(*event->mimeData()), std::back_inserter(paths), toPath);
    event->acceptProposedAction();
    m_drops->take(paths);
}

} // namespace alignscope
