#pragma once

#include "app/gui/jobs/exporter.h"
#include "app/gui/workspace/workspace_autosaver.h"
#include "app/gui/workspace/workspace_opener.h"

#include <QMainWindow>

#include <memory>

class QStackedWidget;

namespace alignscope {

class AlignPage;
class ComparePage;
class DropRouter;
class ExperimentsPage;
class JoinPage;
class Notice;
class StartPage;
class TopBar;
class ToyPage;

/// Holds the pages, leads from one to another, and opens, saves and closes their workspaces.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// In the order of their tabs.
    enum class Page { Start, Compare, Fit, Join, Toy, Experiments };

    /// Unless it is `persistent`, it neither reads nor writes the user's settings, and saves no workspace by itself.
    explicit MainWindow(JobPool &pool, bool persistent = true, QWidget *parent = nullptr);
    ~MainWindow() override;

    Page page() const;
    void showPage(Page page);
    QWidget &shownPage() const;
    /// Of the shown page's form. The start page has none.
    bool isSetupOpen() const;
    void setSetupOpen(bool open);
    /// Each of these brings its page to the front.
    ComparePage &comparePage();
    AlignPage &alignPage();
    JoinPage &joinPage();
    ToyPage &toyPage();
    ExperimentsPage &experimentsPage();
    /// Asks for one if the path is empty.
    void openWorkspace(const Path &path);
    /// That of the shown page. It asks for a name if there is none yet, or with `anew`.
    void saveWorkspace(bool anew);

    /// Gives the colours to all its figures. Qt's own widgets get theirs from applyAppStyle().
    void setColours(const Palette &colours);
    /// As the user's lasting choice, for all windows.
    void chooseDarkTheme(bool dark);
    /// As close(), but it asks nothing: a failure to save goes into closed().
    void closeWithoutAsking();

    /// For what concerns no one page.
    Notice &notice() { return *m_notice; }
    Exporter &exporter() { return m_exporter; }
    WorkspaceAutosaver &autosaver() { return *m_autosaver; }
    WorkspaceOpener &opener() { return m_opener; }
    /// True while any page has work under way.
    bool isBusy() const;

Q_SIGNALS:
    void pageChanged();
    void themeChosen(const alignscope::Palette &colours);
    /// Each of these should open in a window of its own.
    void moreWorkspacesDropped(const std::vector<alignscope::Path> &paths);
    /// `saveFailure` is empty if all work was saved where it belongs.
    void closed(const QString &saveFailure);

protected:
    /// Stops a run, and puts off closing until its best map and all exports are saved.
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void addPage(QWidget *page);
    void connectPages();
    void connectAutosaver();
    void followTab();
    bool hasUnsavedJobs() const;
    void showSaved(const Path &workspace);

    JobPool &m_pool;
    bool m_persistent;
    bool m_asksOnClose = true;
    QTimer m_closeTimer; ///< Runs while closing is put off.
    Palette m_colours = Palette::light();
    Exporter m_exporter;
    QStackedWidget *m_pages;
    Notice *m_notice;
    StartPage *m_start;
    AlignPage *m_align;
    ExperimentsPage *m_experiments;
    ComparePage *m_compare = nullptr; ///< These two are made when they are first shown.
    JoinPage *m_join = nullptr;
    ToyPage *m_toy = nullptr; ///< Made when it is first shown, as it starts computing at once.
    QMenuBar *m_menus;
    TopBar *m_top;
    WorkspaceOpener m_opener;
    std::unique_ptr<WorkspaceAutosaver> m_autosaver;
    std::unique_ptr<DropRouter> m_drops;
};

} // namespace alignscope
