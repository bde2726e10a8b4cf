#include "core/compute/processors.h"
#include "core/compute/product.h"
#include "core/compute/scheduler.h"
#include "tests/support/support.h"

#include <omp.h>

#include <atomic>
#include <csignal>
#include <fstream>
#include <future>
#include <latch>

using namespace alignscope;
using namespace alignscope::test;

class TestScheduler : public QObject
{
    Q_OBJECT

    OnThreads m_threads{3};

private Q_SLOTS:
    void everyRowIsVisitedOnceAlsoInANestedLoop()
    {
        std::vector<std::atomic<int>> visits(103);
        parallelFor(4, [&](Index, int) {
            parallelRows(103, 10, [&](Index first, Index count) {
                for (Index row = first; row < first + count; ++row)
                    ++visits[row];
            });
        });
        QCOMPARE(std::count(visits.begin(), visits.end(), 4), 103);
    }

    void aFailureReachesTheCaller()
    {
        const auto failing = [](Index block, int) {
            if (block == 7)
                throw Error("block 7");
        };
        VERIFY_REFUSED(parallelFor(20, failing), "block 7");
    }

    void aStopEndsTheLoopEarly()
    {
        std::stop_source stop;
        const WorkScope scope(stop.get_token());
        std::atomic<int> done = 0;
        const auto stopping = [&](Index, int) {
            stop.request_stop();
            ++done;
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, parallelFor(1000, stopping));
        QCOMPARE_LE(done.load(), 3);
    }

    void helpersShareTheScopeAndBlockSignals()
    {
        std::stop_source stop;
        double reported = 0;
        const WorkScope scope(stop.get_token(), [&](double fraction) { reported += fraction; });
        const int threads = threadCount();
        std::latch allInside(threads);
        std::atomic<int> stoppable = 0;
        std::atomic<int> blocking = 0;
        parallelFor(threads, [&](Index, int) {
            allInside.arrive_and_wait();
            stoppable += WorkScope::current().stopToken() == stop.get_token() ? 1 : 0;
            WorkScope::current().report(1);
            sigset_t mask;
            pthread_sigmask(SIG_BLOCK, nullptr, &mask);
            blocking += sigismember(&mask, SIGINT) == 1 && sigismember(&mask, SIGALRM) == 1 ? 1 : 0;
        });
        QCOMPARE(stoppable.load(), threads);
        QCOMPARE(reported, static_cast<double>(threads));
        // The caller's own mask is its program's business.
        QCOMPARE(blocking.load(), threads - 1);
    }

    void twoCallersShareOneExecutor()
    {
        const auto sumOfBlocks = [&] {
            const WorkScope scope(&m_threads.executor, {});
            std::atomic<Index> sum = 0;
            for (int round = 0; round < 200; ++round)
                parallelFor(10, [&](Index block, int) { sum += block; });
            return sum.load();
        };
        std::future<Index> beside = std::async(std::launch::async, sumOfBlocks);
        QCOMPARE(sumOfBlocks(), 9000);
        QCOMPARE(beside.get(), 9000);
    }

    void aProductLeavesOpenMpAsItWas()
    {
        omp_set_num_threads(7);
        QCOMPARE(product(Matrix::Ones(9, 9), Matrix::Ones(9, 9))(0, 0), 9.0F);
        QCOMPARE(omp_get_max_threads(), 7);
    }

    void theTightestQuotaHolds()
    {
        const Path root = scratch("root");
        const auto write = [&](const Path &path, const char *text) {
            std::filesystem::create_directories((root / path).parent_path());
            std::ofstream(root / path) << text;
        };
        write("proc/self/cgroup", "0::/jobs/17\n");
        write("sys/fs/cgroup/jobs/17/cpu.max", "max 100000\n");
        QVERIFY(!processorQuota(root));
        write("sys/fs/cgroup/cpu.max", "800000 100000\n");
        write("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
        QCOMPARE(processorQuota(root), 2.5);

        write("proc/self/cgroup", "5:cpuset:/jobs\n4:cpu,cpuacct:/docker/abc\n");
        write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
        write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
        QVERIFY(!processorQuota(root));
        write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
        QCOMPARE(processorQuota(root), 0.5);
    }
};

QTEST_APPLESS_MAIN(TestScheduler)
#include "tst_scheduler.moc"
