#include "core/compute/scheduler.h"
#include "tests/support/support.h"

#include <atomic>

using namespace alignscope;
using namespace alignscope::test;

class TestScheduler : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void init() { setThreadCount(3); }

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
};

QTEST_APPLESS_MAIN(TestScheduler)
#include "tst_scheduler.moc"
