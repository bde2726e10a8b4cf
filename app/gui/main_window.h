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
class ExperimentsPage;
class Notice;
class StartPage;
class ToyPage;

/// Holds the pages and the menus, and routes dropped files and news of saving.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// Unless it `remembers`, it neither reads nor writes the user's settings, and saves no workspace by itself.
    explicit MainWindow(bool remembers = true, QWidget *parent = nullptr);
    ~MainWindow() override;

    /// Each of these brings its page to the front.
    AlignPage &alignPage();
    ToyPage &toyPage();
    ExperimentsPage &experimentsPage();
    /// Asks for one if the path is empty.
    void openWorkspace(const Path &path);

    Exporter &exporter() { return m_exporter; }
    Keeper &keeper() { return *m_keeper; }
    WorkspaceOpener &opener() { return m_opener; }
    /// True while any page has work under way.
    bool isBusy() const;

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    QWidget *makeTopBar();
    QMenuBar *makeMenus();
    void addViewMenu(QMenuBar &bar);
    void connectStartPage();
    void connectKeeper();
    void showPage(int tab);
    void saveWorkspace(bool anew);
    void tell(const QString &news, bool cancellable = false);

    bool m_remembers;
    Exporter m_exporter;
    QTabBar *m_tabs;
    QStackedWidget *m_pages;
    QLabel *m_news;
    QPushButton *m_cancel;
    Notice *m_notice;
    StartPage *m_start;
    AlignPage *m_align;
    ExperimentsPage *m_experiments;
    ToyPage *m_toy = nullptr; ///< Made when it is first shown, as it starts computing at once.
    WorkspaceOpener m_opener;
    std::unique_ptr<Keeper> m_keeper;
};

} // namespace alignscope
