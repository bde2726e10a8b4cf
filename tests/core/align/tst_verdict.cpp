#include "core/align/methods.h"
#include "core/compute/rows.h"
#include "core/data/synthetic.h"
#include "core/retrieve/spaces.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

Matrix mixture(Index rows, Index width, Index clusters, Random &random)
{
    const Matrix centres = random.normalMatrix(clusters, width);
    Matrix points = 0.35F * random.normalMatrix(rows, width);
    for (auto point : points.rowwise())
        point += centres.row(random.below(clusters));
    return points;
}

/// The same rows, but for what `change` does to one side.
Problem changed(Problem problem, Side side, const std::function<void(Matrix &)> &change)
{
    Matrix rows = problem.set(side).vectors();
    change(rows);
    (side == Side::Source ? problem.source : problem.target) = generatedSet("changed", std::move(rows));
    return problem;
}

} // namespace

class TestVerdict : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void unrelatedSetsAreNotAlignedHoweverOftenTheyRepeat()
    {
        Random random(1);
        const auto repeated = [&] { return generatedSet("repeats", mixture(200, 20, 10, random).replicate(10, 1)); };
        const FitResult result = fitAuto({repeated(), repeated(), {}});
        QVERIFY(result.verdict.name() != "aligned");
        VERIFY_MENTIONS(result.warnings.at(0), "identical vectors once, which leaves out 1,800 rows");
    }

    void unrelatedMixturesAreNotAligned()
    {
        Random random(2);
        for (const auto &[width, clusters] : {std::pair(4, 3), {5, 12}, {6, 5}, {8, 8}}) {
            const auto drawn = [&] { return generatedSet("mixture", mixture(1000, width, clusters, random)); };
            QVERIFY(fitAuto({drawn(), drawn(), {}}).verdict.name() != "aligned");
        }
    }

    void rowsCorrespondInFewDimensionsToo()
    {
        for (const Index width : {3, 4}) {
            const Problem problem = plantedProblem({.sourceWidth = width, .targetWidth = width, .noise = 0.002});
            const FitResult result = fitAuto(problem);
            QCOMPARE_GT(plantedPrecision(problem, result.mapping), 0.95);
            QCOMPARE(result.verdict.name(), "aligned");
            QCOMPARE(result.verdict.grainName(), "rows");
        }
    }

    void aPlaceholderVectorCountsOnce()
    {
        const Problem clean = plantedProblem({.rows = 1200, .sourceWidth = 30, .targetWidth = 30});
        const FitResult result = fitAuto(changed(clean, Side::Source, [](Matrix &rows) {
            for (Index row = 0; row < rows.rows(); row += 3)
                rows.row(row).setConstant(0.5F);
        }));
        QCOMPARE_GT(plantedPrecision(clean, result.mapping), 0.98);
        QCOMPARE(result.verdict.name(), "aligned");
        VERIFY_MENTIONS(result.warnings.at(0), "leaves out 399 rows");
    }

    void pairsAreCheckedWhereverTheyLie()
    {
        Random random(3);
        const Matrix source = random.normalMatrix(2000, 20);
        Problem problem{
            generatedSet("source", source), generatedSet("target", source + 0.9F * random.normalMatrix(2000, 20)), {}};
        for (Index row = 0; row < 2000; row += 10)
            problem.pairs.push_back({row, row});
        const Verdict verdict = fit(problem, planRecipe("procrustes", problem.size())).verdict;
        QCOMPARE(verdict.name(), "aligned");
        QVERIFY(verdict.explained.has_value());
    }

    void pairsThatAreAllWrongAreSetAside()
    {
        Problem problem = plantedProblem({.rows = 1200, .sourceWidth = 30, .targetWidth = 30});
        const Indices partners = Random(4).sample(1200, 500);
        for (Index row = 0; row < 500; ++row)
            problem.pairs.push_back({row, partners[row]});
        const FitResult result = fitAuto(problem);
        QCOMPARE_GT(plantedPrecision(problem, result.mapping), 0.98);
        QCOMPARE(result.pairsUsed, 0);
        VERIFY_MENTIONS(result.verdict.reason, "pairs were set aside");
    }

    void twoOutsizedColumnsAreScaledDown()
    {
        const Problem problem = changed(plantedProblem({.rows = 1200, .sourceWidth = 30, .targetWidth = 30}),
                                        Side::Target, [](Matrix &rows) { rows.middleCols(4, 2) *= 50; });
        const FitResult result = fitAuto(problem);
        QCOMPARE_GT(plantedPrecision(problem, result.mapping), 0.95);
        QCOMPARE(result.verdict.name(), "aligned");
        VERIFY_MENTIONS(fit(problem, planRecipe("self-learning", problem.size())).verdict.advice, "to one scale");
    }

    void explainedIsWhatUnseenRowsShow()
    {
        for (const char *method : {"auto", "procrustes", "ridge"}) {
            Problem problem =
                plantedProblem({.rows = 2000, .sourceWidth = 40, .targetWidth = 40, .pairs = 200, .noise = 0.6});
            const FitResult result = fit(problem, planRecipe(method, problem.size()));
            const MatrixView unseen = problem.target->vectors().bottomRows(1800);
            const Matrix errors =
                transformed(problem.source->vectors().bottomRows(1800), result.mapping.forward) - unseen;
            VERIFY_NEAR(result.verdict.explained.value_or(-1),
                        1 - errors.rowwise().squaredNorm().mean() / spreadOf(unseen), 0.05);
            VERIFY_MENTIONS(result.verdict.reason, "of the target's variance");

            problem.pairs.resize(49);
            QVERIFY(!fit(problem, planRecipe("procrustes", problem.size())).verdict.explained);
        }
    }
};

QTEST_APPLESS_MAIN(TestVerdict)
#include "tst_verdict.moc"
