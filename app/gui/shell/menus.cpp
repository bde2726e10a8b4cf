#include "app/gui/shell/menus.h"

#include "app/common/version.h"
#include "app/gui/align/align_page.h"
#include "app/gui/join/join_page.h"
#include "app/gui/main_window.h"
#include "app/gui/shell/manual_window.h"
#include "app/gui/workspace/recent_workspaces.h"
#include "widgets/common/dock_area.h"
#include "widgets/common/panel_enlarger.h"
#include "widgets/common/paths.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>

namespace alignscope {
namespace {

void fillFileMenu(QMenu &menu, MainWindow &window, const AlignPage::Actions &actions)
{
    menu.addAction("Open a workspace…", QKeySequence::Open, &window, [&window] { window.openWorkspace({}); });
    QMenu *recent = menu.addMenu("Recent workspaces");
    QObject::connect(&menu, &QMenu::aboutToShow, &window, [&window, recent] {
        recent->clear();
        for (const auto &entry : recentWorkspaces())
            recent->addAction(QString(entry.first).replace('&', "&&"), &window,
                              [&window, path = toPath(entry.second)] { window.openWorkspace(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    menu.addAction("Save the workspace", QKeySequence::Save, &window, [&window] { window.saveWorkspace(false); });
    menu.addAction("Save the workspace as…", QKeySequence("Ctrl+Shift+S"), &window,
                   [&window] { window.saveWorkspace(true); });
    menu.addSeparator();
    menu.addActions({actions.openMap, actions.copyCommand});
    menu.addSeparator();
    menu.addAction("Quit", QKeySequence("Ctrl+Q"), &window, &QWidget::close);
}

void fillViewMenu(QMenu &menu, MainWindow &window, DockArea &docks)
{
    menu.addAction("Setup", QKeySequence("Ctrl+1"), &window, [&window] { window.setSetupOpen(!window.isSetupOpen()); });
    int key = 1;
    for (QDockWidget *panel : docks.panels()) {
        QAction *action = menu.addAction(panel->windowTitle(), QKeySequence(QString("Ctrl+%1").arg(++key)), &window,
                                         [&window, panel] {
                                             window.showPage(MainWindow::Page::Fit);
                                             DockArea::reveal(panel);
                                         });
        QObject::connect(panel, &QWidget::windowTitleChanged, action, &QAction::setText);
    }
    menu.addSeparator();
    menu.addAction("Fill the window with a panel", Qt::Key_F11, &window, [&window] {
        if (auto *enlarger = window.shownPage().findChild<PanelEnlarger *>())
            enlarger->toggle();
    });
    menu.addAction("Reset the layout", &docks, &DockArea::resetLayout);
    QAction *dark = menu.addAction("Dark theme", QKeySequence("Ctrl+Shift+D"), &window, &MainWindow::chooseDarkTheme);
    dark->setObjectName("Dark theme");
    dark->setCheckable(true);
}

/// The page of the manual that walks through such work.
QString workedExample(const MainWindow &window, AlignPage &fit)
{
    switch (window.page()) {
    case MainWindow::Page::Compare:
        return "how-to/compare.md";
    case MainWindow::Page::Fit:
        return !fit.session().data()              ? "tutorial.md"
            : fit.session().terms().row == "word" ? "how-to/words.md"
                                                  : "how-to/cells.md";
    case MainWindow::Page::Join: {
        const auto &picture = window.findChild<JoinPage *>()->session().picture();
        return picture && picture->isApart() ? "how-to/spaces.md" : "how-to/batches.md";
    }
    case MainWindow::Page::Toy:
        return "tutorial.md#the-toy-lab";
    case MainWindow::Page::Experiments:
        return "how-to/experiments.md";
    case MainWindow::Page::Start:
        break;
    }
    return "tutorial.md";
}

void fillHelpMenu(QMenu &menu, MainWindow &window, AlignPage &fit)
{
    const auto show = [&window](const QString &topic) {
        auto *manual = window.findChild<ManualWindow *>();
        (manual != nullptr ? manual : new ManualWindow(&window))->showTopic(topic);
    };
    menu.addAction("Help on what is showing", Qt::Key_F1, &window, [=, &window, &fit] { show(helpTopic(window, fit)); })
        ->setObjectName("Help");
    menu.addAction("A worked example", &window, [=, &window, &fit] { show(workedExample(window, fit)); });
    menu.addAction("What the verdict means", &window, [=] { show("methods.md#the-verdict"); });
    menu.addAction("The whole manual", &window, [=] { show("README.md"); });
    menu.addSeparator();
    menu.addAction("About Alignscope", &window, [&window] {
        QMessageBox::about(&window, "Alignscope",
                           "Alignscope " ALIGNSCOPE_VERSION " compares, maps and joins embedding spaces.");
    });
}

} // namespace

QMenuBar *makeMenus(MainWindow &window, AlignPage &fit)
{
    auto *bar = new QMenuBar;
    bar->setNativeMenuBar(false);
    bar->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    const AlignPage::Actions &actions = fit.menuActions();
    fillFileMenu(*bar->addMenu("&File"), window, actions);
    QMenu *edit = bar->addMenu("&Edit");
    edit->addActions({actions.undo, actions.redo, actions.continueTraining});
    edit->addSeparator();
    edit->addActions({actions.find, actions.deselect});
    fillViewMenu(*bar->addMenu("&View"), window, fit.docks());
    fillHelpMenu(*bar->addMenu("&Help"), window, fit);
    return bar;
}

QString helpTopic(const MainWindow &window, AlignPage &fit)
{
    // In the order of the pages, and of the picture's views.
    constexpr std::array ofPages{"start", "compare", "fit", "join", "the-toy-lab", "experiments"};
    constexpr std::array ofViews{"clouds-and-atlas", "clouds-and-atlas", "modes",      "other-views",
                                 "other-views",      "other-views",      "other-views"};
    const char *heading = ofPages.at(static_cast<size_t>(window.page()));
    if (window.page() == MainWindow::Page::Fit && !window.isSetupOpen()) {
        const bool inPanel = std::ranges::any_of(fit.docks().panels(), [](const QDockWidget *panel) {
            return panel->isAncestorOf(QApplication::focusWidget());
        });
        heading = inPanel ? "panels" : ofViews.at(static_cast<size_t>(fit.picture().view()));
    }
    return QString("window.md#") + heading;
}

} // namespace alignscope
