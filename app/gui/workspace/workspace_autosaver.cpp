#include "app/gui/workspace/workspace_autosaver.h"

#include "app/gui/workspace/recent_workspaces.h"
#include "core/data/text.h"
#include "widgets/common/paths.h"
#include "widgets/plots/theme.h"

#include <utility>

namespace alignscope {
namespace {

/// Two windows that saved to one file would wipe out each other's runs.
std::shared_ptr<QLockFile> lockFor(const Path &path)
{
    auto lock =
        std::make_shared<QLockFile>(fromPath(path.parent_path() / concat('.', path.filename().string(), ".lock")));
    lock->setStaleLockTime(0);
    return lock;
}

} // namespace

void Keeper::Outbox::drain()
{
    const std::lock_guard oneWriter(writing);
    std::unique_lock lock(mutex);
    const std::map<Path, Workspace> taken = std::exchange(waiting, {});
    lock.unlock();
    for (const auto &[path, workspace] : taken) {
        if (isUntitled(path))
            makeFolder(path.parent_path());
        writeWorkspace(path, workspace);
    }
}

Keeper::Keeper(Session &session, std::function<ViewState()> view, bool active, QObject *parent)
    : QObject(parent), m_session(session), m_view(std::move(view)), m_active(active)
{
    connect(&session, &Session::loaded, this, &Keeper::adopt);
    connect(&session, &Session::loadFailed, this, [this] { release(m_restoring.lock); });
    connect(&session, &Session::hashed, this, &Keeper::schedule);
    connect(&session, &Session::correctionsChanged, this, &Keeper::schedule);
    connect(&session.shelf(), &RunShelf::runsChanged, this, &Keeper::schedule);
    connect(&m_worker, &Worker::failed, this, [this](const QString &message) {
        // So that it is tried again.
        m_savedView.clear();
        Q_EMIT failed(message);
    });
    connect(&m_viewTimer, &QTimer::timeout, this, [this] {
        if (!m_path.empty() && !m_savedView.empty() && m_view() != m_savedView)
            schedule();
    });
    m_viewTimer.start(10'000);
}

void Keeper::restore(const Path &path, const std::shared_ptr<const Workspace> &workspace, bool mended)
{
    release(m_restoring.lock);
    m_noting.enqueue([=, this, whole = std::filesystem::absolute(path)](const Worker::Reply &reply) {
        const Lock lock = lockFor(whole);
        reply([=, this, locked = m_active && lock->tryLock()] {
            m_restoring = {whole, locked ? lock : nullptr, workspace->view, mended};
            m_session.load(workspace->inputs, workspace);
        });
    });
}

void Keeper::adopt(Session::Origin origin)
{
    Restoring restoring = std::exchange(m_restoring, {});
    if (origin != Session::Origin::Restored)
        release(restoring.lock);
    if (origin == Session::Origin::SameVectors) {
        schedule();
        return;
    }
    m_path.clear();
    release(m_lock);
    if (origin == Session::Origin::Restored) {
        Q_EMIT restored(restoring.view);
        m_savedView = m_view();
        if (restoring.lock)
            saveTo(restoring.path, restoring.lock);
        else if (m_active)
            Q_EMIT copied();
        if (restoring.mended)
            schedule();
    }
    Q_EMIT pathChanged();
}

void Keeper::release(Lock &lock)
{
    if (lock)
        m_noting.enqueue([held = std::exchange(lock, {})](const Worker::Reply &) { held->unlock(); });
}

void Keeper::saveTo(const Path &path, const Lock &lock)
{
    release(m_lock);
    m_lock = lock;
    m_path = path;
    m_noting.enqueue([path](const Worker::Reply &) { noteRecent(path); });
    Q_EMIT pathChanged();
}

/// The signals of one change have all been sent by the time that it saves.
void Keeper::schedule()
{
    if (m_active && !std::exchange(m_due, true))
        QMetaObject::invokeMethod(this, &Keeper::save, Qt::QueuedConnection);
}

Workspace Keeper::workspace() const
{
    const Problem &problem = m_session.data()->problem;
    Workspace workspace{m_session.inputs(),
                        {},
                        m_session.corrections(),
                        m_session.shelf().runs(),
                        m_session.current() ? m_session.current()->number : 0,
                        m_view()};
    // While a run trains, the one to come back to is the last that finished.
    if (m_session.trainer().isRunning() && !workspace.runs.empty())
        workspace.current = workspace.runs.back()->number;
    for (const RowPair &pair : problem.pairs)
        workspace.givenPairs.push_back({problem.source->labels()[pair.source], problem.target->labels()[pair.target]});
    return workspace;
}

void Keeper::post()
{
    m_due = false;
    if (m_path.empty()) {
        if (m_session.shelf().runs().empty() && m_session.corrections() == Corrections())
            return;
        const Problem &problem = m_session.data()->problem;
        const auto name = [](const EmbeddingSet &set) {
            return theme::plain(Path(set.name()).stem().string()).left(30).toStdString();
        };
        const Path untitled = untitledWorkspace(name(*problem.source) + " to " + name(*problem.target));
        const Lock lock = lockFor(untitled);
        m_noting.enqueue([lock](const Worker::Reply &) {
            tidyUntitledFolder();
            lock->tryLock();
        });
        saveTo(untitled, lock);
    }
    m_savedView = m_view();
    const std::lock_guard lock(m_outbox.mutex);
    m_outbox.waiting[m_path] = workspace();
}

void Keeper::save()
{
    post();
    m_worker.offer([this](const Worker::Reply &reply) {
        m_outbox.drain();
        reply([this] { Q_EMIT saved(); });
    });
}

void Keeper::saveAs(const Path &path)
{
    m_worker.enqueue([this, whole = std::filesystem::absolute(path), content = workspace(),
                      own = m_path](const Worker::Reply &reply) {
        checkOutput(whole, content.inputs.files.all());
        const Lock lock = lockFor(whole);
        if (whole != own && !lock->tryLock())
            throw Error(whole.string() + " is open in another window.");
        reply([=, this] {
            if (whole != m_path)
                saveTo(whole, lock);
            post();
            // An untitled workspace goes once its content is safe under the new name.
            m_worker.offer([=, this](const Worker::Reply &done) {
                m_outbox.drain();
                if (std::error_code ignored; own != whole && isUntitled(own) && std::filesystem::exists(whole, ignored))
                    std::filesystem::remove(own, ignored);
                done([this] { Q_EMIT saved(); });
            });
        });
    });
}

QString Keeper::finish()
{
    try {
        if (m_active && m_session.data() && (m_due || m_path.empty() || m_worker.isBusy() || m_view() != m_savedView))
            post();
        m_outbox.drain();
        if (m_noting.isBusy() && !m_path.empty())
            noteRecent(m_path);
        return {};
    } catch (const std::exception &error) {
        m_savedView.clear();
        return theme::plain(error.what());
    }
}

} // namespace alignscope
