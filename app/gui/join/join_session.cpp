#include "app/gui/join/join_session.h"

#include "app/gui/workspace/content_hash.h"
#include "app/gui/workspace/recent_workspaces.h"
#include "app/gui/workspace/workspace_locks.h"
#include "core/compute/scheduler.h"
#include "core/data/text.h"
#include "core/join/features_of_parts.h"
#include "core/workflow/joining.h"
#include "widgets/common/user_text.h"

#include <chrono>
#include <utility>

namespace alignscope {
namespace {

std::vector<std::string> hashesOf(const JoinFiles &files)
{
    std::vector<std::string> hashes(files.paths.size());
    std::ranges::transform(files.paths, hashes.begin(), contentHash);
    return hashes;
}

/// The result of a join, if there is one, says whether the parts lie apart.
std::shared_ptr<const JoinPicture> pictureOf(const JoinFiles &files, const std::vector<EmbeddingSetPtr> &sets,
                                             const JoinSettings &settings, const JoinResult *result = nullptr)
{
    const auto parts = std::make_shared<const Parts>(partsOf(files, sets, settings.by));
    return std::make_shared<const JoinPicture>(
        parts, result != nullptr ? result->space.isLinked : needsLinks(*parts, settings, nullptr));
}

} // namespace

/// Hands each step of a run to the GUI thread. A join has few.
class JoinSession::RunWatcher : public JoinObserver
{
public:
    RunWatcher(JoinSession &session, const JoinPicture &picture, const JobQueue::Reply &reply)
        : m_session(session), m_picture(picture), m_reply(reply)
    {
    }

    bool wantsSnapshot() override { return true; }
    bool wantsScores() const override { return true; }

    void linked(const std::vector<PartLink> &links) override
    {
        m_reply([session = &m_session, links] { Q_EMIT session->linked(links); });
    }

    void spaceChanged(const SharedSpace &space) override
    {
        m_reply([session = &m_session, places = m_picture.after(space)] { Q_EMIT session->moved(places); });
    }

    void stepped(const StepReport &report) override
    {
        const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - m_start).count();
        m_reply([session = &m_session, report, seconds] {
            session->m_work.log.addStep(report, seconds);
            Q_EMIT session->stepped(report);
        });
    }

private:
    JoinSession &m_session;
    const JoinPicture &m_picture;
    const JobQueue::Reply &m_reply;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

JoinSession::JoinSession(JobPool &pool, bool persistent, QObject *parent)
    : QObject(parent), m_persistent(persistent), m_locks(std::make_shared<WorkspaceLocks>()), m_jobs(pool, Lane::Run),
      m_saving(pool, Lane::Files)
{
    connect(&m_saving, &JobQueue::failed, this,
            [this](const QString &message) { Q_EMIT failed("The workspace could not be saved", message); });
}

JoinSession::~JoinSession()
{
    stop();
}

void JoinSession::enqueue(const QString &failureHeading, JobQueue::Job job)
{
    m_jobs.enqueue([=, this, job = std::move(job)](const JobQueue::Reply &reply) {
        if (const QString failure = failureOf([&] { job(reply); }); !failure.isEmpty()) {
            reply([=, this] {
                m_running = false;
                Q_EMIT failed(failureHeading, failure);
            });
        }
    });
}

void JoinSession::open(const JoinFiles &files, const std::function<void()> &then)
{
    stop();
    enqueue("That could not be opened", [=, this](const JobQueue::Reply &reply) {
        reply([=, this, sets = loadForJoin(files), hashes = hashesOf(files)] {
            m_work = {files, hashes, {}, {}, {}};
            m_sets = sets;
            setPicture({});
            m_path.clear();
            Q_EMIT opened();
            if (then)
                then();
        });
    });
}

void JoinSession::openWorkspace(const Path &path)
{
    stop();
    enqueue("That workspace could not be opened", [=, this](const JobQueue::Reply &reply) {
        const JoinWorkspace work = readJoinWorkspace(path);
        const std::vector<EmbeddingSetPtr> sets = loadForJoin(work.files);
        const auto picture = pictureOf(work.files, sets, work.result->settings, work.result.get());
        reply([=, this, changed = hashesOf(work.files) != work.hashes,
               places = picture->isApart() ? Matrix() : picture->after(work.result->space)] {
            m_work = work;
            m_sets = sets;
            setPicture(picture);
            m_path = path;
            Q_EMIT restored();
            if (picture->isApart())
                layOut();
            else
                Q_EMIT moved(places);
            if (m_persistent)
                noteRecent(path);
            if (changed)
                Q_EMIT failed("The file has changed",
                              "It is not what it was when the workspace was saved. The map and its verdict are of the "
                              "earlier rows.");
        });
    });
}

void JoinSession::divide(const JoinSettings &settings)
{
    stop();
    enqueue("The rows cannot be divided that way",
            [=, this, files = m_work.files, sets = m_sets](const JobQueue::Reply &reply) {
                reply([this, picture = pictureOf(files, sets, settings)] {
                    setPicture(picture);
                    m_work.result.reset();
                    m_work.log = {};
                    m_path.clear();
                    Q_EMIT divided();
                });
            });
}

void JoinSession::start(const JoinSettings &settings)
{
    m_running = true;
    m_stop = {};
    enqueue("The join failed",
            [=, this, files = m_work.files, sets = m_sets, stop = m_stop.get_token()](const JobQueue::Reply &reply) {
                const auto picture = pictureOf(files, sets, settings);
                reply([=, this] {
                    setPicture(picture);
                    m_work.result.reset();
                    m_work.log = {};
                    Q_EMIT divided();
                });
                std::shared_ptr<const JoinResult> result;
                try {
                    RunWatcher watcher(*this, *picture, reply);
                    // A token of the run's own, because a stopped run still has a result to deliver.
                    const WorkScope scope(stop);
                    result =
                        std::make_shared<const JoinResult>(joinParts(picture->parts(), settings, nullptr, watcher));
                } catch (const Cancelled &) {
                    throw Error("it was stopped before it had begun to train");
                }
                reply([=, this] {
                    m_running = false;
                    m_work.result = result;
                    Q_EMIT finished();
                    save();
                    if (picture->isApart())
                        layOut();
                });
            });
}

void JoinSession::setPicture(std::shared_ptr<const JoinPicture> picture)
{
    m_picture = std::move(picture);
    m_atlas.reset();
}

void JoinSession::layOut()
{
    enqueue("The atlas could not be laid out",
            [this, picture = m_picture, result = m_work.result](const JobQueue::Reply &reply) {
                reply([this, picture, atlas = std::make_shared<const JoinAtlas>(*picture, *result)] {
                    if (picture == m_picture) {
                        m_atlas = atlas;
                        Q_EMIT laidOut();
                    }
                });
            });
}

void JoinSession::setView(const View &view)
{
    if (std::exchange(m_work.view, view) != view)
        save();
}

void JoinSession::saveAs(const Path &path)
{
    m_path = path;
    save();
}

void JoinSession::save()
{
    if (!m_work.result || (m_path.empty() && !m_persistent))
        return;
    const auto untitled = [name = plainText(m_work.files.paths.front().stem().string()).left(40).toStdString()] {
        tidyUntitledFolder();
        return untitledWorkspace(name + " joined");
    };
    // The name is settled here, so that saves in quick succession agree on it.
    if (m_path.empty())
        m_path = untitled();
    m_saving.enqueue([=, this, work = m_work, wanted = m_path, locks = m_locks](const JobQueue::Reply &reply) {
        checkOutput(wanted, work.files.all());
        // Another window has it open.
        const Path path = locks->acquire(wanted) ? wanted : untitled();
        writeJoinWorkspace(path, work);
        reply([=, this] {
            m_path = m_path == wanted ? path : m_path;
            if (m_persistent)
                noteRecent(path);
            Q_EMIT saved();
        });
    });
}

} // namespace alignscope
