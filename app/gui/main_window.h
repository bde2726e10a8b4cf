#pragma once

#include "app/gui/jobs/exporter.h"
#include "app/gui/workspace/workspace_autosaver.h"
#include "app/gui/workspace/workspace_opener.h"

#include <QMainWindow>

#include <memory>

class QLabel;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace alignscope {

class AlignPage;
class ComparePage;
class ExperimentsPage;
class JoinPage;
class Notice;
class StartPage;
class ToyPage;

/// Holds the pages and the menus, and routes dropped files and status of saving.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// Unless it is `persistent`, it neither reads nor writes the user's settings, and saves no workspace by itself.
    explicit MainWindow(JobPool &pool, bool persistent = true, QWidget *parent = nullptr);
    ~MainWindow() override;

    /// Each of these brings its page to the front.
    ComparePage &comparePage();
    AlignPage &alignPage();
    JoinPage &joinPage();
    ToyPage &toyPage();
    ExperimentsPage &experimentsPage();
    /// Asks for one if the path is empty.
    void openWorkspace(const Path &path);

    /// Gives the colours to all its figures. Qt's own widgets get theirs from applyAppStyle().
    void setColours(const Palette &colours);
    /// As close(), but it asks nothing: a failure to save goes into closed().
    void closeWithoutAsking();

    Exporter &exporter() { return m_exporter; }
    WorkspaceAutosaver &autosaver() { return *m_autosaver; }
    WorkspaceOpener &opener() { return m_opener; }
    /// True while any page has work under way.
    bool isBusy() const;

Q_SIGNALS:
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
    QWidget *makeTopBar();
    QMenuBar *makeMenus();
    void addViewMenu(QMenuBar &bar);
    void connectStartPage();
    void connectAutosaver();
    void showPage(int tab);
    bool hasUnsavedJobs() const;
    bool openDroppedWorkspaces(const QStringList &paths);
    void openDroppedData(const QStringList &names);
    void saveWorkspace(bool anew);
    void showSaved(const Path &workspace);
    void showStatus(const QString &status, bool cancellable = false);

    JobPool &m_pool;
    bool m_persistent;
    bool m_asksOnClose = true;
    QTimer m_closeTimer; ///< Runs while closing is put off.
    Palette m_colours = Palette::light();
    QAction *m_darkTheme = nullptr;
    QMenuBar *m_menus = nullptr;
    Exporter m_exporter;
    QTabBar *m_tabs;
    QStackedWidget *m_pages;
    QLabel *m_status;
    QPushButton *m_cancel;
    Notice *m_notice;
    StartPage *m_start;
    AlignPage *m_align;
    ExperimentsPage *m_experiments;
    ComparePage *m_compare = nullptr; ///< These two are made when they are first shown.
    JoinPage *m_join = nullptr;
    ToyPage *m_toy = nullptr; ///< Made when it is first shown, as it starts computing at once.
    WorkspaceOpener m_opener;
    std::unique_ptr<WorkspaceAutosaver> m_autosaver;
    JobQueue m_dropSorting;
};

} // namespace alignscope
