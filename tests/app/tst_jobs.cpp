#include "app/gui/jobs/trainer.h"
#include "app/gui/jobs/view_refresher.h"
#include "app/gui/workspace/recent_workspaces.h"
#include "tests/support/gui.h"

#include <QSignalSpy>

#include <atomic>

using namespace alignscope;
using namespace alignscope::test;

namespace {

constexpr int patience = 120'000;

/// Holds jobs until it is opened or they are cancelled.
class Gate
{
public:
    JobQueue::Job job()
    {
        return [this](const JobQueue::Reply &) {
            std::unique_lock lock(m_mutex);
            ++m_arrivals;
            m_opened.wait(lock, WorkScope::current().stopToken(), [this] { return m_open; });
        };
    }

    bool holds(int jobs) const
    {
        return QTest::qWaitFor([&] { return m_arrivals == jobs; }, patience);
    }

    void open()
    {
        const std::lock_guard lock(m_mutex);
        m_open = true;
        m_opened.notify_all();
    }

private:
    std::mutex m_mutex;
    std::condition_variable_any m_opened;
    std::atomic<int> m_arrivals = 0;
    bool m_open = false;
};

/// A session with its autosaver, and no window.
struct SavedSession
{
    SavedSession(JobPool &pool, std::chrono::milliseconds period = std::chrono::hours(1))
        : session(pool), saver(session, [] { return ViewState(); }, true, period)
    {
    }

    bool settles() const
    {
        return QTest::qWaitFor([this] { return !session.isBusy() && !saver.isBusy(); }, patience);
    }

    void accept(const std::string &label) { session.setCorrections({{{label, label}}, {}}); }

    Session session;
    WorkspaceAutosaver saver;
};

/// Empty if there is no such workspace.
std::string acceptedIn(const Path &workspace)
{
    if (!std::filesystem::exists(workspace))
        return {};
    const std::vector<LabelPair> accepted = readWorkspace(workspace).corrections.accepted;
    return accepted.empty() ? "" : accepted.front().source;
}

} // namespace

class TestJobs : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void initTestCase()
    {
        setUpApplication();
        m_files = plantedFiles(scratch("planted"));
    }

    void init()
    {
        m_threads = std::make_unique<Threads>();
        m_delivered.clear();
        makeFolder(m_folder = scratch(QTest::currentTestFunction()));
    }

    void cleanup() { m_threads.reset(); }

    void aViewsStaleJobIsDroppedButNeverAUsers()
    {
        Gate gate;
        JobQueue queue(pool(), Lane::Analysis);
        queue.enqueue(gate.job());
        queue.enqueueLatest(delivering("stale"));
        queue.enqueue(delivering("user's"));
        queue.enqueueLatest(delivering("latest"));
        gate.open();
        queue.wait();
        QCOMPARE(m_delivered, QStringList({"user's", "latest"}));
    }

    void cancellingStopsTheJobAndDiscardsItsReplies()
    {
        Gate gate;
        JobQueue queue(pool(), Lane::Files);
        queue.enqueue([this, wait = gate.job()](const JobQueue::Reply &reply) {
            wait(reply);
            delivering("cancelled")(reply);
        });
        queue.enqueue(delivering("waiting"));
        QVERIFY(gate.holds(1));
        queue.restart(delivering("new"));
        queue.wait();
        QCOMPARE(m_delivered, QStringList("new"));
    }

    void aDestroyedQueueDeliversNothing()
    {
        Gate gate;
        {
            JobQueue queue(pool(), Lane::Files);
            queue.enqueue([this, wait = gate.job()](const JobQueue::Reply &reply) {
                wait(reply);
                delivering("late")(reply);
            });
            QVERIFY(gate.holds(1));
        }
        JobQueue next(pool(), Lane::Files);
        next.enqueue(delivering("next"));
        next.wait();
        QCOMPARE(m_delivered, QStringList("next"));
    }

    void whatAJobOrItsReplyThrowsIsReportedAndTheRestGoesOn()
    {
        JobQueue queue(pool(), Lane::Files);
        connect(&queue, &JobQueue::failed, this, [this](const QString &message) { m_delivered.append(message); });
        queue.enqueue([](const JobQueue::Reply &) { throw Error("bad file"); });
        queue.enqueue([](const JobQueue::Reply &reply) { reply([] { throw std::bad_alloc(); }); });
        queue.enqueue(delivering("after"));
        queue.wait();
        QCOMPARE(m_delivered, QStringList({"bad file", "There is not enough memory for this.", "after"}));
    }

    void manyQueuesShareFewThreads()
    {
        std::deque<JobQueue> queues;
        for (int i = 0; i < 20; ++i)
            queues.emplace_back(pool(), Lane::Analysis).enqueue(delivering("done"));
        for (JobQueue &queue : queues)
            queue.wait();
        QCOMPARE(m_delivered.size(), 20);
        QCOMPARE_LE(pool().threadsStarted(), 2U);
    }

    void longJobsStarveNoOtherLane()
    {
        Gate gate;
        std::deque<JobQueue> stuck;
        for (const Lane lane : {Lane::Run, Lane::Run, Lane::Files, Lane::Files, Lane::Analysis, Lane::Analysis})
            stuck.emplace_back(pool(), lane).enqueue(gate.job());
        QVERIFY(gate.holds(6));
        for (const Lane lane : {Lane::Run, Lane::Autosave, Lane::Interactive}) {
            JobQueue queue(pool(), lane);
            queue.enqueue(delivering("done"));
            QTRY_VERIFY_WITH_TIMEOUT(!queue.isBusy(), patience);
        }
        QCOMPARE(m_delivered.size(), 3);
    }

    void onlyFullPaceUsesTheExecutor()
    {
        for (const auto pace : {JobQueue::Pace::Full, JobQueue::Pace::Throttled}) {
            JobQueue queue(pool(), Lane::Analysis, pace);
            const Executor *used = nullptr;
            queue.enqueue([&](const JobQueue::Reply &) { used = WorkScope::current().executor(); });
            queue.wait();
            QCOMPARE(used, pace == JobQueue::Pace::Full ? &m_threads->executor : nullptr);
        }
    }

    void aLargeValueIsDeletedOffTheGuiThreadAndMayOutliveThePool()
    {
        struct Tracked
        {
            std::atomic<std::thread::id> &deleter;
            ~Tracked() { deleter = std::this_thread::get_id(); }
        };
        std::atomic<std::thread::id> deleter;
        pool().makeDeletedInBackground<Tracked>(deleter);
        QTRY_VERIFY_WITH_TIMEOUT(deleter.load() != std::thread::id(), patience);
        QVERIFY(deleter.load() != std::this_thread::get_id());
        auto survivor = pool().makeDeletedInBackground<Tracked>(deleter);
        m_threads.reset();
        survivor.reset();
        QVERIFY(deleter.load() == std::this_thread::get_id());
    }

    void aHiddenViewIsRefreshedOnceItIsShown()
    {
        QWidget view;
        int refreshes = 0;
        ViewRefresher refresher(pool(), view, [&] { ++refreshes; });
        refresher.invalidate();
        refresher.invalidate();
        QApplication::processEvents();
        QCOMPARE(refreshes, 0);
        view.show();
        QTRY_VERIFY_WITH_TIMEOUT(!refresher.isBusy(), patience);
        QCOMPARE(refreshes, 1);
    }

    void aPausedRunIsSavedBesideAndSurvivesLoading()
    {
        SavedSession work(pool());
        QVERIFY(opens(work));
        work.session.enqueue({{"mmd-net", {{"steps", 100'000'000}}}}, true);
        QTRY_COMPARE_WITH_TIMEOUT(work.session.log().end.step, 1, patience);
        work.accept("30");
        QTRY_COMPARE_WITH_TIMEOUT(acceptedIn(work.saver.path()), "30", patience);
        QCOMPARE(work.session.log().end.step, 1);

        const Path first = work.saver.path();
        work.session.load({{m_files.target, m_files.source}});
        QVERIFY(work.settles());
        QVERIFY(work.session.history().runs().empty());
        QVERIFY(readWorkspace(first).runs.at(0)->result.stopped);
    }

    void aFailedRunSaysWhyAndTheNextOneStarts()
    {
        SavedSession work(pool());
        QVERIFY(opens(work));
        const QSignalSpy failed(&work.session, &Session::runFailed);
        work.session.enqueue({{"procrustes", {{"first-pairs", 0}}}});
        work.session.enqueue({{"procrustes"}});
        QVERIFY(work.settles());
        QCOMPARE(failed.size(), 1);
        QCOMPARE(work.session.current()->result.pairsUsed, 8);
    }

    void saveAsSurvivesTheAutosavesAroundIt()
    {
        SavedSession work(pool());
        QVERIFY(opens(work));
        Gate gate;
        JobQueue disk(pool(), Lane::Autosave);
        disk.enqueue(gate.job());
        QVERIFY(gate.holds(1));
        work.accept("30");
        QApplication::processEvents();
        const Path untitled = work.saver.path();
        work.saver.saveAs(m_folder / "named.alignscope");
        work.accept("31");
        QApplication::processEvents();
        gate.open();
        QCOMPARE(work.saver.finish(), "");
        QCOMPARE(work.saver.path(), m_folder / "named.alignscope");
        QCOMPARE(acceptedIn(work.saver.path()), "31");
        QVERIFY(isUntitled(untitled) && !std::filesystem::exists(untitled));
    }

    void aFailedWriteIsRetriedAndHoldsUpNoOther()
    {
        SavedSession work(pool(), std::chrono::milliseconds(50));
        QVERIFY(opens(work));
        const Path named = m_folder / "named.alignscope";
        work.saver.saveAs(named);
        QVERIFY(work.settles());
        std::filesystem::rename(m_folder, m_folder.string() + " away");
        const QSignalSpy failed(&work.saver, &WorkspaceAutosaver::failed);
        work.accept("30");
        work.session.load({{m_files.target, m_files.source}});
        QVERIFY(work.settles());
        work.accept("31");
        QTRY_COMPARE_WITH_TIMEOUT(acceptedIn(work.saver.path()), "31", patience);
        QCOMPARE(failed.size(), 1);

        std::filesystem::rename(m_folder.string() + " away", m_folder);
        QTRY_COMPARE_WITH_TIMEOUT(acceptedIn(named), "30", patience);
        QTRY_VERIFY_WITH_TIMEOUT(!std::filesystem::exists(WorkspaceLocks::lockFileOf(named)), patience);
    }

    void whatCannotBeSavedAtTheEndGoesToAnUntitledWorkspace()
    {
        SavedSession work(pool());
        QVERIFY(opens(work));
        work.saver.saveAs(m_folder / "named.alignscope");
        QVERIFY(work.settles());
        std::filesystem::remove_all(m_folder);
        work.accept("30");
        VERIFY_MENTIONS(work.saver.finish().toStdString(), "which the start page lists");
        QCOMPARE(acceptedIn(recentWorkspaces().first().second.toStdString()), "30");
    }

    void theRunControlsComeInAnyOrder()
    {
        Session session(pool());
        const RunSpec endless{"mmd-net", {{"steps", std::int64_t{100'000'000}}}};
        const std::vector<std::function<void()>> controls{[&] { session.enqueue({endless}); },
                                                          [&] { session.enqueue({endless}, true); },
                                                          [&] { session.enqueue({{"procrustes"}}); },
                                                          [&] { session.pause(); },
                                                          [&] { session.resume(); },
                                                          [&] { session.step(); },
                                                          [&] { session.stop(); },
                                                          [&] { session.reset(); },
                                                          [&] { session.load({m_files}); }};
        for (const auto &control : controls)
            control();
        Random random(0);
        for (int press = 0; press < 400; ++press) {
            // A run's end is delivered only while events are processed.
            if (random.below(2) == 0)
                QTest::qWait(static_cast<int>(random.below(30)));
            const RunState before = session.state();
            QVERIFY(before == RunState::Loading
                    || session.trainer().isRunning()
                        == (before == RunState::Running || before == RunState::Paused || before == RunState::Stopping));
            controls[random.below(std::ssize(controls))]();
        }
        session.stop();
        QTRY_VERIFY_WITH_TIMEOUT(!session.isBusy(), patience);
        QVERIFY(session.state() == RunState::Ready || session.state() == RunState::Finished);
        QVERIFY(!session.history().runs().empty());
    }

    void onlyUntitledWorkspacesThatTriedASampleArePruned()
    {
        const DatasetFiles sample = sampleFiles();
        const std::string subject = untitledSubject(sample.source, sample.target);
        DatasetFiles ownPairs = sample;
        ownPairs.pairs = m_files.source;
        int age = 1000;
        const auto write = [&](const std::string &name, const DatasetFiles &files, const Corrections &corrections) {
            Workspace workspace;
            workspace.inputs.files = files;
            workspace.corrections = corrections;
            const Path path = untitledWorkspace(name);
            makeFolder(path.parent_path());
            writeWorkspace(path, workspace);
            std::filesystem::last_write_time(path,
                                             std::filesystem::file_time_type::clock::now() - std::chrono::hours(--age));
            return path;
        };
        const std::vector<Path> own{write(subject, m_files, {}), write(subject, ownPairs, {}),
                                    write(subject, sample, {{{"a", "b"}}, {}}),
                                    write(subject + ", rescued", sample, {})};
        std::vector<Path> tried(23);
        std::generate(tried.begin(), tried.end(), [&] { return write(subject, sample, {}); });
        tidyUntitledFolder();
        for (size_t i = 0; i < tried.size(); ++i)
            QCOMPARE(std::filesystem::exists(tried[i]), i >= 3);
        const auto listed = recentWorkspaces();
        for (const Path &path : own)
            QVERIFY(std::ranges::any_of(listed, [&](const auto &entry) { return entry.second.toStdString() == path; }));
    }

    void aLockFromAnotherHostEndsUnlessItIsRenewed()
    {
        const Path workspace = m_folder / "named.alignscope";
        const Path lockFile = WorkspaceLocks::lockFileOf(workspace);
        const auto longAgo = std::filesystem::file_time_type::clock::now() - 2 * WorkspaceLocks::lease;
        writeFile(lockFile, "4242\nalignscope\nanother-host\n0123456789abcdef0123456789abcdef\n\n");
        WorkspaceLocks locks;
        QVERIFY(!locks.acquire(workspace));
        std::filesystem::last_write_time(lockFile, longAgo);
        QVERIFY(locks.acquire(workspace));

        std::filesystem::last_write_time(lockFile, longAgo);
        QVERIFY(!WorkspaceLocks().acquire(workspace));
        locks.renewAll();
        QVERIFY(std::filesystem::last_write_time(lockFile) > longAgo + WorkspaceLocks::lease);
    }

private:
    JobPool &pool() { return m_threads->pool; }

    JobQueue::Job delivering(const QString &name)
    {
        return [this, text = name.toStdString()](const JobQueue::Reply &reply) {
            reply([this, text] { m_delivered.append(QString::fromStdString(text)); });
        };
    }

    bool opens(SavedSession &work) const
    {
        work.session.load({m_files});
        return work.settles() && work.session.data();
    }

    std::unique_ptr<Threads> m_threads;
    DatasetFiles m_files;
    Path m_folder;
    QStringList m_delivered;
};

QTEST_MAIN(TestJobs)
#include "tst_jobs.moc"
