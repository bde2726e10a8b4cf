#include "core/align/methods.h"
#include "core/align/run.h"
#include "core/analysis/drift.h"
#include "core/analysis/likeness.h"
#include "core/analysis/map_study.h"
#include "core/analysis/test_rows.h"
#include "core/compute/decompose.h"
#include "core/compute/rows.h"
#include "core/data/random.h"
#include "core/data/synthetic.h"
#include "core/workflow/repeat_command.h"
#include "core/workflow/timeline.h"
#include "tests/support/shell.h"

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

    void rareRowsDoNotLeadTheDriftByChance()
    {
        Random random(1);
        const Matrix earlier = random.normalMatrix(2000, 50);
        Matrix noise = random.normalMatrix(2000, 50);
        for (Index row = 0; row < noise.rows(); ++row)
            noise.row(row) *= row == 30 ? 0.6F : 0.1F + static_cast<float>(row) / 2000;
        const EmbeddingSetPtr source = generatedSet("earlier", unitRows(earlier));
        const EmbeddingSetPtr target = generatedSet("later", unitRows(Matrix(earlier + noise)));
        const auto leader = [&](DriftOrder order) {
            return rankDrift(*source, *target, {source->vectors(), target->vectors()}, 1, 1, order).moved.front();
        };
        QCOMPARE_GT(leader(DriftOrder::Distance).rows.source, 1000);
        QCOMPARE(leader(DriftOrder::Excess).rows.source, 30);
        VERIFY_BELOW(leader(DriftOrder::Excess).noise, 0.02);
    }

    void testRowsAreRankedAsByCounting()
    {
        Random random(2);
        // More targets than one tile holds.
        const Matrix targets = unitRows(random.normalMatrix(5000, 6));
        const Matrix sources = unitRows(Matrix(targets.topRows(40) + 0.1F * random.normalMatrix(40, 6)));
        Lexicon test;
        test.pairs = leadingPairs(40);
        test.pairs.push_back({7, 4500});
        const std::vector<TestRow> rows = testRows({sources, targets}, test);
        QCOMPARE(rows.size(), 40U);
        QCOMPARE(rows[7].expected, (Indices{7, 4500}));
        for (const TestRow &row : rows) {
            const Vector cosines = targets * sources.row(row.source).transpose();
            QCOMPARE(cosines[row.found], cosines.maxCoeff());
            QCOMPARE(row.rank, 1 + (cosines.array() > cosines[row.source]).count());
        }
        QVERIFY(std::ranges::any_of(rows, &TestRow::isRight) && !std::ranges::all_of(rows, &TestRow::isRight));
    }

    void likenessRunsFromChanceToOne()
    {
        Problem problem = plantedProblem({.pairs = 200, .noise = 0});
        const MapStudy study = studyOf(problem);
        VERIFY_NEAR(likeness(problem, problem.pairs, study.space()).value_or(Likeness()).overlap, 1, 0.01);
        QVERIFY(likeness(problem, {}, study.space()).value_or(Likeness()).ofMatches);
        QVERIFY(!likeness(problem, {}, study.space().first(10)));
        problem.target = generatedSet("unrelated", Random(3).normalMatrix(600, 12));
        const Likeness unrelated = likeness(problem, problem.pairs, study.space()).value_or(Likeness());
        QCOMPARE(unrelated.pairs, 200);
        VERIFY_NEAR(unrelated.overlap, unrelated.chance, 0.02);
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
            const std::string word = shellWord(quotedCell(label, ',') + ',' + quotedCell(label, ','));
            QCOMPARE(parsePair(shellOutput(QString::fromStdString("printf %s " + word))).pairs[0],
                     (LabelPair{label, label}));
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
