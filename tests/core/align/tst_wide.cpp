#include "core/align/fit.h"
#include "core/align/methods.h"
#include "core/align/progress_estimate.h"
#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/data/synthetic.h"
#include "core/retrieve/spaces.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

/// Clusters with a falling spectrum, in more dimensions than `auto` keeps. Row i belongs with row i.
Problem wideProblem(Index rows, Index pairs)
{
    constexpr Index width = 560;
    Random random(1);
    const Matrix centres = random.normalMatrix(20, width);
    Matrix points = 0.7F * random.normalMatrix(rows, width);
    for (Index row = 0; row < rows; ++row)
        points.row(row) += centres.row(random.below(1 + random.below(20)));
    const auto side = [&](const char *name) {
        Matrix noisy = points + 0.1F * random.normalMatrix(rows, width);
        for (Index column = 0; column < width; ++column)
            noisy.col(column) /= std::sqrt(static_cast<float>(column + 1));
        return generatedSet(name, product(noisy, nearestOrthogonal(random.normalMatrix(width, width))));
    };
    return {side("source"), side("target"), leadingPairs(pairs)};
}

/// The lowest precision of the shared space and the two one-sided maps.
double worstPrecision(const Problem &problem, const Mapping &mapping)
{
    const Matrix &source = problem.source->vectors();
    const Matrix &target = problem.target->vectors();
    return std::min({plantedPrecision(problem, mapping), plantedPrecision(transformed(source, mapping.forward), target),
                     plantedPrecision(transformed(target, mapping.reverse), source)});
}

/// Asks for a stop at the first step of the stage at this place.
struct StopAfter : Observer
{
    Index stage = 0;
    std::stop_source stop;

    void stepped(const StepReport &report) override
    {
        if (report.stageIndex >= stage)
            stop.request_stop();
    }
};

} // namespace

class TestWide : public QObject
{
    Q_OBJECT

    OnThreads m_threads;

private Q_SLOTS:
    void autoAlignsAndGoesOnFromItsMap()
    {
        Problem problem = wideProblem(800, 0);
        const FitResult result = fit(problem, planRecipe("auto", problem.size(), {{"anneal.rounds", 10}}));
        QCOMPARE(result.verdict.name(), "aligned");
        VERIFY_BELOW(0.98, worstPrecision(problem, result.mapping));

        problem.start = std::make_shared<const Mapping>(result.mapping);
        VERIFY_BELOW(
            0.98, worstPrecision(problem, fit(problem, planRecipe("auto", problem.size(), {{"rounds", 1}})).mapping));
    }

    void withFewRowsNoMatrixOfTheSharedSpaceHasAHigherRank()
    {
        const Problem problem = wideProblem(120, 30);
        const Mapping mapping = fit(problem, planRecipe("auto", problem.size(), {{"anneal.rounds", 10}})).mapping;
        for (const Transform &step : followedBy(mapping.source, mapping.target))
            QCOMPARE_LE(std::min(step.values.rows(), step.values.cols()), 120);
        VERIFY_BELOW(0.9, worstPrecision(problem, mapping));
    }

    void aStoppedRunHasAllItsMaps()
    {
        const Problem problem = wideProblem(800, 400);
        // At the full width, and in a subspace.
        for (const auto &[method, stage] : {std::pair{"procrustes", 1}, {"auto", 4}}) {
            StopAfter observer;
            observer.stage = stage;
            const WorkScope scope(observer.stop.get_token());
            const FitResult result = fit(problem, planRecipe(method, problem.size()), 0, observer);
            const WorkScope unstopped(std::stop_token{});
            QVERIFY(result.stopped);
            VERIFY_BELOW(0.9, worstPrecision(problem, result.mapping));
        }
    }

    void progressMovesBetweenStepsAndNeverFalls()
    {
        ProgressEstimate estimate(10);
        QCOMPARE(estimate.reach(0.1, 1), 0.1);
        VERIFY_NEAR(estimate.after(1, 0.9), 0.2, 0.001);
        VERIFY_NEAR(estimate.after(60, 0.9), 0.9, 0.001);
        QCOMPARE_LT(estimate.after(600, 0.9), 0.9);
        QCOMPARE_GT(estimate.reach(0.5, 600), 0.89);
        QCOMPARE(estimate.reach(1, 1), 1.0);
    }
};

QTEST_APPLESS_MAIN(TestWide)
#include "tst_wide.moc"
