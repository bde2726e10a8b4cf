#pragma once

#include "app/gui/session/session.h"

#include <QLockFile>

#include <functional>
#include <map>
#include <memory>
#include <mutex>

namespace alignscope {

/// Saves the session to its workspace after every finished run and every edit, in a worker. Until the user names the
/// workspace, it is an untitled one among their application data.
class Keeper : public QObject
{
    Q_OBJECT

public:
    /// Unless it is `active`, it writes nothing by itself.
    Keeper(Session &session, std::function<ViewState()> view, bool active, QObject *parent = nullptr);

    /// Empty if nothing has been saved yet.
    const Path &path() const { return m_path; }
    bool isBusy() const { return m_worker.isBusy() || m_noting.isBusy() || m_due; }

    /// Loads the workspace into the session, and saves to its file from then on.
    void restore(const Path &path, const std::shared_ptr<const Workspace> &workspace, bool mended);
    void saveAs(const Path &path);
    /// Saves soon, in the worker.
    void schedule();
    /// Saves what is outstanding on this thread. Returns why it could not, or nothing.
    QString finish();

Q_SIGNALS:
    void restored(const alignscope::ViewState &view);
    void pathChanged();
    void saved();
    void failed(const QString &message);
    /// Another window has the workspace open, or its folder is read-only.
    void copied();

private:
    /// What is still to be written. A later state of one workspace replaces an earlier one.
    struct Outbox
    {
        std::mutex writing;
        std::mutex mutex;
        std::map<Path, Workspace> waiting;

        void drain();
    };

    /// Taking and releasing one waits for the disk, so workers do both.
    using Lock = std::shared_ptr<QLockFile>;

    /// The workspace that the session is loading.
    struct Restoring
    {
        Path path;
        Lock lock; ///< Null if it could not be had.
        ViewState view;
        bool mended = false;
    };

    void adopt(Session::Origin origin);
    void saveTo(const Path &path, const Lock &lock);
    void release(Lock &lock);
    void post();
    void save();
    Workspace workspace() const;

    Session &m_session;
    std::function<ViewState()> m_view;
    bool m_active;
    bool m_due = false;
    Path m_path;
    Lock m_lock;
    Restoring m_restoring;
    ViewState m_savedView;
    QTimer m_viewTimer;
    Outbox m_outbox;
    Worker m_worker;
    Worker m_noting;
};

} // namespace alignscope
