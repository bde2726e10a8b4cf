#pragma once

#include "app/gui/exporter.h"

#include <QMainWindow>

class QLabel;
class QStackedWidget;
class QTabBar;

namespace alignscope {

class AlignPage;
class Notice;
class StartPage;
class ToyPage;

/// The files of the bundled sample, in the data folder beside the program's own.
DatasetFiles sampleFiles();

/// Holds the three pages, and routes dropped files and news of exports.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    explicit MainWindow(QWidget *parent = nullptr);
    ~MainWindow() override;

    /// Each of these two brings its page to the front.
    AlignPage &alignPage();
    ToyPage &toyPage();
    Exporter &exporter() { return m_exporter; }

    /// True while any page has work under way.
    bool isBusy() const;

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    QWidget *makeTopBar();
    void showPage(int tab);

    Exporter m_exporter;
    QTabBar *m_tabs;
    QStackedWidget *m_pages;
    Notice *m_notice;
    StartPage *m_start;
    AlignPage *m_align;
    ToyPage *m_toy = nullptr; ///< Made when it is first shown, as it starts computing at once.
};

} // namespace alignscope
