#include "core/align/methods.h"
#include "core/align/run.h"
#include "core/analysis/drift.h"
#include "core/analysis/map_study.h"
#include "core/compute/decompose.h"
#include "core/data/random.h"
#include "core/data/synthetic.h"
#include "core/workflow/repeat_command.h"
#include "core/workflow/timeline.h"
#include "tests/support/support.h"

#include <QProcess>

#include <algorithm>
#include <memory>

using namespace alignscope;
using namespace alignscope::test;

class TestStudies : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void driftFindsTheRowsThatWereMoved()
    {
        Problem problem = plantedProblem({.pairs = 200});
        Matrix moved = problem.target->vectors();
        moved.row(400) = moved.row(17);
        problem.target = generatedSet("later", moved);
        const MapStudy study = studyOf(problem);
        const DriftRanking ranking = rankDrift(*problem.source, *problem.target, study.space(), 3, 4);
        QCOMPARE(ranking.shared, 600);
        QCOMPARE(ranking.moved.front().rows, (RowPair{400, 400}));
        QCOMPARE(ranking.moved.front().newNeighbours.front(), 17);
        QCOMPARE(ranking.moved.front().oldNeighbours.size(), 4U);
    }

    void diagnosticsShowARotationForWhatItIs()
    {
        const MapStudy study = studyOf(plantedProblem({.pairs = 200}));
        const std::vector<Chart> charts = diagnose(study.problem(), study.mapping(), study.space());
        QCOMPARE(charts[1].series.front().points.size(), 12U);
        for (const Chart::Point &point : charts[1].series.front().points)
            VERIFY_NEAR(point.y, 1, 1e-3);
        QCOMPARE(study.hubness().target.sum(), 6000);
        VERIFY_BELOW(0.9, charts[3].series.front().points.back().y);
        VERIFY_BELOW(charts[3].series.back().points.back().y, 0.1);
    }

    void aRejectedPairIsNeverMatched()
    {
        const MapStudy study = studyOf(plantedProblem({.pairs = 200}));
        const SpaceView space = study.space();
        const auto holds = [](const RowPairs &pairs) {
            return std::count(pairs.begin(), pairs.end(), RowPair{300, 300}) > 0;
        };
        QVERIFY(holds(Matching(space.sources, space.targets).mutual()));
        QVERIFY(!holds(Matching(space.sources, space.targets, {{300, 300}}).both()));
        QVERIFY(Matching(space.sources.topRows(1), space.targets.topRows(1), {{5, 7}}, {{5}, {7}}).both().empty());
        QCOMPARE(corrected(study.problem(), {{{"300", "300"}}, {{"0", "0"}, {"1", "1"}}}).pairs.size(), 199U);
    }

    void resumingBeginsAtTheEarlierMap()
    {
        Problem problem = plantedProblem({.pairs = 20});
        problem.start = std::make_shared<const Mapping>(fit(problem, planRecipe("auto", problem.size())).mapping);
        Observer nobody;
        QVERIFY(runStages(problem, {"", {{"normalise"}, {"resume"}}}, 0, nobody).target == problem.start->target);
        VERIFY_BELOW(
            0.9,
            plantedPrecision(
                problem,
                runStages(problem, {"", {{"normalise", {{"normalise", "unit-centre"}}}, {"resume"}}}, 0, nobody)));
        QCOMPARE(planRecipe("mmd-net", problem.size()).stages[1].type, "resume");
    }

    void aTimelineKeepsToItsBudgetAndSpansTheRun()
    {
        const auto mapping =
            std::make_shared<const Mapping>(Mapping{10, 10, {Transform::linear(Matrix::Zero(10, 10))}, {}, {}, {}});
        Timeline timeline(20 * 400);
        for (int step = 0; step < 5000; ++step)
            timeline.offer({step, step / 10.0}, mapping);
        QCOMPARE_LE(timeline.bytes(), 20U * 400);
        const auto &kept = timeline.snapshots();
        QCOMPARE(kept.front().moment.step, 0);
        QCOMPARE_GT(kept.back().moment.step, 4400);
        for (size_t i = 1; i < kept.size(); ++i)
            QCOMPARE_LT(kept[i].moment.step - kept[i - 1].moment.step, 900);
    }

    void anyLabelSurvivesTheShell()
    {
        for (const std::string label : {"-x", "it's \"so\", $HOME `id` \\", "caf\xc3", "a\x1b[0m", "北京 !"}) {
            QProcess shell;
            shell.start("sh",
                        {"-c",
                         QString::fromStdString("printf %s "
                                                + shellWord(quotedCell(label, ',') + ',' + quotedCell(label, ',')))});
            QVERIFY(shell.waitForFinished());
            QCOMPARE(parsePair(shell.readAllStandardOutput().toStdString()).pairs[0], (LabelPair{label, label}));
        }
    }

private:
    static MapStudy studyOf(const Problem &problem)
    {
        return {std::make_shared<const Dataset>(Dataset{problem, {}, {}, {}}),
                std::make_shared<const Mapping>(fit(problem, planRecipe("procrustes", problem.size())).mapping), 1};
    }
};

QTEST_GUILESS_MAIN(TestStudies)
#include "tst_studies.moc"
