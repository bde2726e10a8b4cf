#include "core/join/join.h"
#include "tests/support/kinds.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

/// One table, to which batches are added.
struct Experiment
{
    explicit Experiment(Index width = 12, float apart = 2) : mixture(5, width, apart, random) { }

    void add(const std::string &batch, Index rows, const Indices &choices, float offset)
    {
        const Indices drawn = drawKinds(rows, choices, random);
        clean.push_back(mixture.draw(drawn, random));
        const RowVector direction = unitRows(random.normalMatrix(1, clean.back().cols()));
        given.emplace_back(clean.back().rowwise() + offset * direction);
        for (const Index kind : drawn) {
            columns[0].cells.push_back({batch, Cell::Type::Text});
            columns[1].cells.push_back({concat('k', kind), Cell::Type::Text});
        }
    }

    Parts parts(const std::string &by = "batch") const
    {
        const Matrix rows = stacked(given);
        return {{std::make_shared<const EmbeddingSet>(
                    VectorTable{rowNumberLabels(rows.rows()), rows, "table", {}, {}, columns})},
                {"table"},
                by};
    }

    JoinResult join(JoinSettings settings = {}, const JoinResult *onto = nullptr) const
    {
        JoinObserver nobody;
        settings.by = "batch";
        return joinParts(parts(), settings, onto, nobody);
    }

    /// How much of the batches' offsets from each other is left.
    double shareLeft(const JoinResult &result) const
    {
        return centred(alignedRows(parts(), result.space) - stacked(clean)).norm()
            / centred(stacked(given) - stacked(clean)).norm();
    }

    Random random{1};
    Mixture mixture;
    std::vector<Matrix> clean;
    std::vector<Matrix> given;
    std::vector<RawColumn> columns{{"batch"}, {"kind"}};
};

} // namespace

class TestJoin : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void batchesThatLackKindsComeTogether()
    {
        for (const Index width : {12, 200}) {
            Experiment data(width, width > 12 ? 1 : 2);
            data.add("a", 400, {0, 1, 2}, 2);
            data.add("b", 300, {0, 1, 1, 1, 4}, 2);
            data.add("c", 500, {1, 2}, 2);
            const JoinResult result = data.join({.check = "kind"});
            QCOMPARE(result.verdict.name(), "aligned");
            VERIFY_BELOW(data.shareLeft(result), 0.6);
            for (const PartReport &part : result.parts) {
                QCOMPARE_GT(part.mixingAfter, part.mixingBefore);
                QCOMPARE_GT(part.kept, 0.9);
                QCOMPARE(part.loneRegions.size(), part.name == "b" ? 1U : 0U);
            }
            QCOMPARE(result.parts[1].loneRegions.front().commonestValue, "k4");
            QCOMPARE_GT(result.check->after, 0.99);
            const OnThreads three(3);
            QVERIFY(data.join().space.parts[1].into == result.space.parts[1].into);
        }
    }

    void randomPartsOfOneBatchStayWhereTheyAre()
    {
        Experiment data;
        for (const char *name : {"a", "b", "c"})
            data.add(name, 300, {0, 1, 2}, 0);
        const JoinResult result = data.join();
        QCOMPARE(result.verdict.name(), "aligned");
        QVERIFY(alignedRows(data.parts(), result.space) == stacked(data.given));
    }

    void batchesWithoutACommonKindAreLeftApart()
    {
        Experiment data;
        data.add("a", 300, {0}, 0);
        data.add("b", 300, {1}, 0);
        const JoinResult result = data.join();
        QCOMPARE(result.verdict.name(), "failed");
        QVERIFY(alignedRows(data.parts(), result.space) == stacked(data.given));
    }

    void controlsAndGroupsCrossAnyGap()
    {
        Experiment data;
        data.add("a", 300, {0, 1, 1}, 15);
        data.add("b", 300, {0, 2, 2}, 15);
        data.add("c", 300, {0, 3}, 15);
        QVERIFY(data.join().verdict.name() != "aligned");
        for (const JoinSettings &settings : {JoinSettings{.controls = "kind=k0"}, JoinSettings{.groups = "kind"}})
            VERIFY_BELOW(data.shareLeft(data.join(settings)), 0.08);
        VERIFY_REFUSED(data.join({.controls = "kind=k9"}), "no controls");
        VERIFY_REFUSED(data.join({.controls = "kind"}), "COLUMN=VALUE");
    }

    void aReferenceAndOldPartsDoNotMove()
    {
        Experiment data;
        data.add("a", 400, {0, 1, 2}, 0);
        data.add("b", 400, {0, 1, 2}, 2);
        const JoinResult first = data.join({.reference = "a"});
        QVERIFY(first.space.part("a").into.empty());
        VERIFY_REFUSED(data.join({}, &first), "has a part \"a\" already");
        VERIFY_REFUSED(data.join({.reference = "z"}), "no part \"z\"");

        Experiment later;
        later.add("c", 400, {0, 1}, 2);
        const JoinResult second = later.join({}, &first);
        QCOMPARE(second.space.names(), (std::vector<std::string>{"a", "b", "c"}));
        QVERIFY(second.space.parts[1].into == first.space.parts[1].into && second.parts[1] == first.parts[1]);
        VERIFY_BELOW((transformed(later.given[0], second.space.between("c", "a").forward) - later.clean[0]).norm(),
                     0.35 * (later.given[0] - later.clean[0]).norm());
    }

    void oddBatchesGetAResultOrAMessage()
    {
        Experiment data;
        data.add("a", 300, {0, 1}, 2);
        VERIFY_REFUSED(data.join(), "only one part");
        data.add("b", 300, {0, 1}, 2);
        data.add("tiny", 3, {0}, 2);
        data.add("NA", 5, {0}, 2);
        const JoinResult result = data.join();
        QCOMPARE(result.verdict.name(), "uncertain");
        VERIFY_MENTIONS(result.parts.at(2).reason, "only 3 rows");
        VERIFY_MENTIONS(result.warnings.at(0), "5 rows without a value");
        QVERIFY(alignedRows(data.parts(), result.space).bottomRows(8) == stacked(data.given).bottomRows(8));
        VERIFY_REFUSED(data.parts("label"), "names rows and not batches");
        QCOMPARE(data.parts("batch, kind").all.size(), 5U);
    }

    void aStoppedJoinKeepsItsSpace()
    {
        struct Stopper : JoinObserver
        {
            std::stop_source stop;
            void stepped(const StepReport &report) override
            {
                if (report.step == 5)
                    stop.request_stop();
            }
        } stopper;
        Experiment data;
        data.add("a", 300, {0, 1}, 2);
        data.add("b", 300, {0, 1}, 2);
        const WorkScope scope(stopper.stop.get_token());
        const JoinResult result = joinParts(data.parts(), {.by = "batch"}, nullptr, stopper);
        const WorkScope unstopped(std::stop_token{});
        QVERIFY(result.stopped);
        QCOMPARE(result.verdict.name(), "uncertain");
        VERIFY_BELOW(data.shareLeft(result), 0.5);
    }
};

QTEST_APPLESS_MAIN(TestJoin)
#include "tst_join.moc"
