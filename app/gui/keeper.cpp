#include "app/gui/keeper.h"

#include "app/gui/recent_workspaces.h"
#include "core/data/text.h"
#include "widgets/paths.h"
#include "widgets/plots/theme.h"

#include <utility>

namespace alignscope {

void Keeper::Outbox::drain()
{
    const std::lock_guard oneWriter(writing);
    std::unique_lock lock(mutex);
    const std::map<Path, Workspace> taken = std::exchange(waiting, {});
    lock.unlock();
    for (const auto &[path, workspace] : taken)
        writeWorkspace(path, workspace);
}

Keeper::Keeper(Session &session, std::function<ViewState()> view, bool active, QObject *parent)
    : QObject(parent), m_session(session), m_view(std::move(view)), m_active(active)
{
    connect(&session, &Session::loaded, this, &Keeper::adopt);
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
    m_restoringPath = std::filesystem::absolute(path);
    m_restoringView = workspace->view;
    m_mended = mended;
    m_session.load(workspace->inputs, workspace);
}

void Keeper::adopt(Session::Origin origin)
{
    if (origin == Session::Origin::SameVectors) {
        schedule();
        return;
    }
    m_path.clear();
    m_lock.reset();
    if (origin == Session::Origin::Restored) {
        Q_EMIT restored(m_restoringView);
        m_savedView = m_view();
        if (m_active && !claim(m_restoringPath))
            Q_EMIT copied();
        if (m_mended)
            schedule();
    }
    Q_EMIT pathChanged();
}

/// Two windows that saved to one file would wipe out each other's runs.
bool Keeper::claim(const Path &path, bool fresh)
{
    if (path == m_path)
        return true;
    const auto lock =
        std::make_shared<QLockFile>(fromPath(path.parent_path() / concat('.', path.filename().string(), ".lock")));
    lock->setStaleLockTime(0);
    if (!fresh && !lock->tryLock())
        return false;
    m_lock = lock;
    m_path = path;
    // Both wait for the disk.
    m_noting.enqueue([=](const Worker::Reply &) {
        if (fresh)
            lock->tryLock();
        noteRecent(path);
    });
    Q_EMIT pathChanged();
    return true;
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
        claim(untitled, true);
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
        reply([=, this] {
            if (!claim(whole)) {
                Q_EMIT failed(theme::plain(whole.string()) + " is open in another window.");
                return;
            }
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
