#include "app/gui/workspace/workspace_autosaver.h"

#include "app/gui/workspace/recent_workspaces.h"
#include "widgets/common/user_text.h"

#include <algorithm>
#include <utility>

#include <QFile>

namespace alignscope {
namespace {

void writeMakingFolder(const Path &path, const Workspace &workspace)
{
    if (isUntitled(path))
        makeFolder(path.parent_path());
    writeWorkspace(path, workspace);
}

/// Writes a workspace that cannot go to its own path into the untitled folder. Returns what to tell the user.
QString rescue(const Path &path, const Workspace &workspace)
{
    const Path copy = untitledWorkspace(path.stem().string() + ", rescued");
    if (!failureOf([&] { writeMakingFolder(copy, workspace); }).isEmpty())
        return "Closing loses the latest work.";
    noteRecent(copy);
    return "The latest work is in " + plainText(copy.string()) + ", which the start page lists.";
}

} // namespace

WorkspaceAutosaver::WorkspaceAutosaver(Session &session, std::function<ViewState()> view, bool enabled,
                                       std::chrono::milliseconds period)
    : m_session(session), m_view(std::move(view)), m_enabled(enabled), m_jobs(session.pool(), Lane::Autosave)
{
    connect(&session, &Session::aboutToReplaceData, this, &WorkspaceAutosaver::saveIfChanged);
    connect(&session, &Session::loaded, this, &WorkspaceAutosaver::followNewData);
    connect(&session, &Session::loadAbandoned, this, [this] {
        m_restoring = {};
        releaseUnusedLocks();
    });
    connect(&session, &Session::hashed, this, &WorkspaceAutosaver::scheduleSave);
    connect(&session, &Session::correctionsChanged, this, &WorkspaceAutosaver::scheduleSave);
    connect(&session, &Session::layoutsChanged, this, &WorkspaceAutosaver::scheduleSave);
    connect(&session.history(), &RunHistory::runsChanged, this, &WorkspaceAutosaver::scheduleSave);
    connect(&m_jobs, &JobQueue::failed, this, &WorkspaceAutosaver::failed);
    connect(&m_jobs, &JobQueue::becameIdle, this, &WorkspaceAutosaver::releaseUnusedLocks);
    connect(&m_timer, &QTimer::timeout, this, &WorkspaceAutosaver::checkPeriodically);
    m_timer.start(period);
}

bool WorkspaceAutosaver::lock(const Path &path, const JobQueue::Reply &reply)
{
    const bool acquired = m_locks.acquire(path);
    if (acquired)
        reply([this, path] { m_locked.insert(path); });
    return acquired;
}

void WorkspaceAutosaver::releaseUnusedLocks()
{
    // A job that is under way may be about to use a lock.
    if (m_jobs.isBusy())
        return;
    for (const Path &path : std::exchange(m_locked, {})) {
        if (path == m_path || path == m_restoring.path || m_unsaved.contains(path))
            m_locked.insert(path);
        else
            m_jobs.enqueue([this, path](const JobQueue::Reply &) { m_locks.release(path); });
    }
}

void WorkspaceAutosaver::restore(const Path &path, const WorkspacePtr &workspace, bool repaired)
{
    m_jobs.enqueue([=, this, whole = std::filesystem::absolute(path)](const JobQueue::Reply &reply) {
        reply([=, this, locked = m_enabled && lock(whole, reply)] {
            // What could not be written is newer than the file.
            const WorkspacePtr latest = m_unsaved.contains(whole) ? m_unsaved.at(whole).content : workspace;
            m_restoring = {locked ? whole : Path(), latest->view, repaired};
            m_session.load(workspace->inputs, latest);
        });
    });
}

void WorkspaceAutosaver::followNewData(Session::Origin origin)
{
    const Restoring restoring = std::exchange(m_restoring, {});
    if (origin == Session::Origin::SameVectors) {
        scheduleSave();
        return;
    }
    ++m_workspaces;
    m_path.clear();
    if (origin == Session::Origin::Restored) {
        Q_EMIT restored(restoring.view);
        m_savedView = m_view();
        if (!restoring.path.empty())
            switchTo(restoring.path);
        else if (m_enabled)
            Q_EMIT openedAsCopy();
        if (restoring.repaired)
            scheduleSave();
    }
    releaseUnusedLocks();
    Q_EMIT pathChanged();
}

void WorkspaceAutosaver::switchTo(const Path &path)
{
    m_path = path;
    m_jobs.enqueue([path](const JobQueue::Reply &) { noteRecent(path); });
    Q_EMIT pathChanged();
}

/// The signals of one change have all been sent by the time that it saves.
void WorkspaceAutosaver::scheduleSave()
{
    ++m_changes;
    if (m_enabled && !std::exchange(m_due, true))
        QMetaObject::invokeMethod(this, &WorkspaceAutosaver::saveIfChanged, Qt::QueuedConnection);
}

void WorkspaceAutosaver::saveIfChanged()
{
    if (std::exchange(m_due, false) || (m_enabled && !m_path.empty() && m_view() != m_savedView))
        save();
}

void WorkspaceAutosaver::checkPeriodically()
{
    saveIfChanged();
    for (const auto &[path, unsaved] : m_unsaved)
        write(path);
    if (!m_locked.empty())
        m_jobs.enqueueLatest([this](const JobQueue::Reply &) { m_locks.renewAll(); });
}

WorkspaceAutosaver::WorkspacePtr WorkspaceAutosaver::currentState() const
{
    const Problem &problem = m_session.data()->problem;
    Workspace workspace{m_session.inputs(),
                        {},
                        m_session.corrections(),
                        m_session.history().runs(),
                        m_session.current() ? m_session.current()->number : 0,
                        m_view(),
                        m_session.layouts()};
    // While a run trains, the one to come back to is the last that finished.
    if (m_session.trainer().isRunning() && !workspace.runs.empty())
        workspace.current = workspace.runs.back()->number;
    for (const RowPair &pair : problem.pairs)
        workspace.givenPairs.push_back({problem.source->labels()[pair.source], problem.target->labels()[pair.target]});
    return std::make_shared<const Workspace>(std::move(workspace));
}

void WorkspaceAutosaver::save()
{
    if (m_path.empty()) {
        if (m_session.history().runs().empty() && m_session.corrections() == Corrections())
            return;
        const Problem &problem = m_session.data()->problem;
        const Path untitled = untitledWorkspace(untitledSubject(problem.source->name(), problem.target->name()));
        m_jobs.enqueue([this, untitled](const JobQueue::Reply &reply) {
            tidyUntitledFolder();
            lock(untitled, reply);
        });
        switchTo(untitled);
    }
    m_savedView = (m_unsaved[m_path].content = currentState())->view;
    write(m_path);
}

void WorkspaceAutosaver::write(const Path &path)
{
    Unsaved &unsaved = m_unsaved.at(path);
    if (std::exchange(unsaved.queued, true))
        return;
    m_jobs.enqueue([this, path, content = unsaved.content](const JobQueue::Reply &reply) {
        reply([=, this, failure = failureOf([&] { writeMakingFolder(path, *content); })] {
            noteWritten(path, content, failure);
        });
    });
}

void WorkspaceAutosaver::noteWritten(const Path &path, const WorkspacePtr &content, const QString &failure)
{
    // Save As may have made it needless.
    if (!m_unsaved.contains(path))
        return;
    Unsaved &unsaved = m_unsaved.at(path);
    const bool isNews = std::exchange(unsaved.failure, failure) != failure;
    unsaved.queued = false;
    if (unsaved.content != content)
        write(path);
    else if (failure.isEmpty())
        m_unsaved.erase(path);

    if (failure.isEmpty())
        announceSaved();
    else if (isNews)
        Q_EMIT failed(failure);
}

void WorkspaceAutosaver::announceSaved()
{
    if (std::all_of(m_unsaved.begin(), m_unsaved.end(),
                    [](const auto &entry) { return entry.second.failure.isEmpty(); }))
        Q_EMIT saved();
}

void WorkspaceAutosaver::saveAs(const Path &path)
{
    m_jobs.enqueue([this, whole = std::filesystem::absolute(path), content = currentState(), changes = m_changes,
                    workspace = m_workspaces](const JobQueue::Reply &reply) {
        checkOutput(whole, content->inputs.files.all());
        if (!lock(whole, reply))
            throw Error(whole.string() + " is open in another window.");
        writeWorkspace(whole, *content);
        noteRecent(whole);
        reply([=, this] {
            m_unsaved.erase(whole);
            if (workspace == m_workspaces) {
                const Path left = std::exchange(m_path, whole);
                m_unsaved.erase(left);
                m_savedView = content->view;
                if (changes != m_changes)
                    save();
                if (left != whole && isUntitled(left))
                    m_jobs.enqueue([left](const JobQueue::Reply &) { QFile::remove(left); });
                Q_EMIT pathChanged();
            }
            announceSaved();
        });
    });
}

QString WorkspaceAutosaver::finish()
{
    QStringList messages;
    const QObject listener;
    connect(&m_jobs, &JobQueue::failed, &listener, [&](const QString &message) { messages.append(message); });
    // A Save As that is under way decides where the rest goes.
    m_jobs.wait();
    checkPeriodically();
    m_jobs.wait();
    for (const auto &[path, unsaved] : m_unsaved)
        messages.append(unsaved.failure + '\n' + rescue(path, *unsaved.content));
    return messages.join("\n\n");
}

} // namespace alignscope
