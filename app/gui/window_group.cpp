#include "app/gui/window_group.h"

#include "widgets/clouds/cloud_view.h"
#include "widgets/common/app_style.h"

#include <QApplication>
#include <QDialog>

#include <iostream>

namespace alignscope {

WindowGroup::WindowGroup(JobPool &pool, const Palette &colours, bool persistent, RendererChoice renderer)
    : m_pool(pool), m_persistent(persistent), m_renderer(renderer)
{
    setColours(colours);
}

WindowGroup::~WindowGroup()
{
    for (const QPointer<MainWindow> &window : m_owned)
        delete window;
}

void WindowGroup::setColours(const Palette &colours)
{
    m_colours = colours;
    applyAppStyle(colours);
    for (MainWindow *window : m_open)
        window->setColours(colours);
}

MainWindow &WindowGroup::addWindow()
{
    auto *window = new MainWindow(m_pool, m_persistent);
    m_owned.append(window);
    m_open.append(window);
    connect(window, &MainWindow::themeChosen, this, &WindowGroup::setColours);
    connect(window, &MainWindow::moreWorkspacesDropped, this, &WindowGroup::openInNewWindows);
    connect(window, &MainWindow::closed, this, [this, window](const QString &failure) { noteClosed(window, failure); });
    for (CloudView *view : window->findChildren<CloudView *>())
        view->setRenderer(makeRenderer(m_renderer));
    window->setColours(m_colours);
    window->show();
    return *window;
}

void WindowGroup::openInNewWindows(const std::vector<Path> &workspaces)
{
    for (const Path &workspace : workspaces)
        addWindow().openWorkspace(workspace);
}

void WindowGroup::saveAndQuit()
{
    m_quitting = true;
    // Otherwise the last window would end the event loop with status 0.
    QApplication::setQuitOnLastWindowClosed(false);
    for (QWidget *widget : QApplication::topLevelWidgets()) {
        if (auto *dialog = qobject_cast<QDialog *>(widget); dialog != nullptr && dialog->isVisible())
            dialog->reject();
    }
    // The dialogs' own event loops end first.
    QTimer::singleShot(0, this, [this] {
        for (MainWindow *window : QList(m_open))
            window->closeWithoutAsking();
    });
}

void WindowGroup::noteClosed(MainWindow *window, const QString &saveFailure)
{
    m_open.removeOne(window);
    if (!m_quitting) {
        // That releases the lock of its workspace.
        window->deleteLater();
        return;
    }
    if (!saveFailure.isEmpty()) {
        std::cerr << "error: " << saveFailure.toStdString() << '\n';
        m_saveFailed = true;
    }
    if (m_open.isEmpty())
        QApplication::exit(m_saveFailed ? 1 : 0);
}

} // namespace alignscope
