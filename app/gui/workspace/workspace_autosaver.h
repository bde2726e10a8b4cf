#pragma once

#include "app/gui/session/session.h"
#include "app/gui/workspace/workspace_locks.h"

#include <functional>
#include <map>
#include <memory>
#include <set>

namespace alignscope {

/// Saves the session to its workspace after every finished run and every edit, in jobs. Until the user names the
/// workspace, it is an untitled one among their application data. A write that fails is retried until it succeeds, also
/// after the session has moved on to other data.
class WorkspaceAutosaver : public QObject
{
    Q_OBJECT

public:
    /// Unless it is `enabled`, only saveAs() writes. Once each `period` it saves a changed view, retries failed writes
    /// and renews its locks.
    WorkspaceAutosaver(Session &session, std::function<ViewState()> view, bool enabled,
                       std::chrono::milliseconds period = std::chrono::seconds(10));

    /// Empty if nothing has been saved yet.
    const Path &path() const { return m_path; }
    bool isBusy() const { return m_jobs.isBusy() || m_due; }

    /// Loads the workspace into the session, and saves to its file from then on. With `repaired` it differs from that
    /// file, and is saved at once.
    void restore(const Path &path, const std::shared_ptr<const Workspace> &workspace, bool repaired);
    /// Ends in saved() or failed(). If it fails, path() stays as it was.
    void saveAs(const Path &path);
    /// Blocks until all that is outstanding has been written. What cannot be goes to an untitled workspace. Returns a
    /// message that says so, or an empty string.
    QString finish();

Q_SIGNALS:
    void restored(const alignscope::ViewState &view);
    void pathChanged();
    /// A write has succeeded, and no failed one is outstanding.
    void saved();
    /// Not emitted again while the retries fail in the same way.
    void failed(const QString &message);
    /// Another window has the workspace open, or its folder is read-only, so changes go into an untitled one.
    void openedAsCopy();

private:
    using WorkspacePtr = std::shared_ptr<const Workspace>;

    /// The latest state of a workspace, until it is on the disk.
    struct Unsaved
    {
        WorkspacePtr content;
        bool queued = false; ///< A job is writing this or an earlier state.
        QString failure; ///< Of the last attempt.
    };

    /// The workspace that the session is loading.
    struct Restoring
    {
        Path path; ///< Empty if its lock could not be had.
        ViewState view;
        bool repaired = false;
    };

    void scheduleSave();
    void saveIfChanged();
    void save();
    void write(const Path &path);
    void noteWritten(const Path &path, const WorkspacePtr &content, const QString &failure);
    void announceSaved();
    void checkPeriodically();
    void followNewData(Session::Origin origin);
    void switchTo(const Path &path);
    /// Call it in a job.
    bool lock(const Path &path, const JobQueue::Reply &reply);
    void releaseUnusedLocks();
    WorkspacePtr currentState() const;

    Session &m_session;
    std::function<ViewState()> m_view;
    bool m_enabled;
    bool m_due = false; ///< A save will follow in this turn of the event loop.
    int m_changes = 0; ///< Counts edits and finished runs.
    int m_workspaces = 0; ///< Counts how often the session has moved on to other data.
    Path m_path;
    Restoring m_restoring;
    ViewState m_savedView;
    std::map<Path, Unsaved> m_unsaved;
    std::set<Path> m_locked; ///< The GUI thread's copy of what m_locks holds.
    QTimer m_timer;
    WorkspaceLocks m_locks; ///< Used only by jobs.
    JobQueue m_jobs;
};

} // namespace alignscope
