#pragma once

#include "app/gui/main_window.h"
#include "widgets/clouds/gl_renderer.h"

#include <QPointer>

namespace alignscope {

/// Owns the application's windows, which share its job threads and its theme. Each has one workspace.
class WindowGroup : public QObject
{
    Q_OBJECT

public:
    /// `persistent` is MainWindow's.
    WindowGroup(JobPool &pool, const Palette &colours, bool persistent,
                RendererChoice renderer = RendererChoice::Automatic);
    ~WindowGroup() override;

    /// Shows a new window. Throws Error if its renderer cannot be had.
    MainWindow &addWindow();
    void openInNewWindows(const std::vector<Path> &workspaces);

    /// Closes every window without a question, once it has saved its work. Then it ends the event loop, with status 1
    /// if something could not be saved.
    void saveAndQuit();

private:
    void setColours(const Palette &colours);
    void noteClosed(MainWindow *window, const QString &saveFailure);

    JobPool &m_pool;
    Palette m_colours;
    bool m_persistent;
    RendererChoice m_renderer;
    bool m_quitting = false;
    bool m_saveFailed = false;
    QList<MainWindow *> m_open;
    QList<QPointer<MainWindow>> m_owned; ///< Closed ones too, until they are deleted.
};

} // namespace alignscope
