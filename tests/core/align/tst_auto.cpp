#include "core/align/fit.h"
#include "core/align/methods.h"
#include "core/align/stages/cluster_seed.h"
#include "core/align/stages/stages.h"
#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/data/synthetic.h"
#include "core/judge/suggestions.h"
#include "core/retrieve/spaces.h"
#include "core/retrieve/translations.h"
#include "tests/support/support.h"

#include <set>

using namespace alignscope;
using namespace alignscope::test;

class TestAuto : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void alignsWithNoPairsAndWithWrongOnes()
    {
        Problem problem = plantedProblem({.sourceWidth = 60, .targetWidth = 70, .noise = 0.3});
        for (const Index pairs : {0, 5, 25, 400}) {
            problem.pairs = leadingPairs(pairs);
            for (Index wrong = 0; wrong < pairs; wrong += 5)
                problem.pairs[wrong].target += 77;
            const FitResult result = fitAuto(problem);
            QCOMPARE_GT(plantedPrecision(problem, result.mapping), 0.98);
            QCOMPARE(result.verdict.name(), "aligned");
        }
    }

    void pairsSufficeWhereTheDistributionSaysNothing()
    {
        Random random(1);
        const Matrix source = random.normalMatrix(800, 90);
        const Matrix target =
            product(source + 0.4F * random.normalMatrix(800, 90), nearestOrthogonal(random.normalMatrix(90, 90)));
        const Problem problem{generatedSet("source", source), generatedSet("target", target), leadingPairs(60)};
        QCOMPARE_GT(plantedPrecision(problem, fitAuto(problem).mapping), 0.98);
    }

    void pairsChooseAmongSymmetricMaps()
    {
        const Matrix half = plantedProblem({.rows = 300}).source->vectors();
        Matrix rows(600, 12);
        rows << half, -half;
        for (const float sign : {1.0F, -1.0F}) {
            const Problem problem{generatedSet("source", rows), generatedSet("target", sign * rows), leadingPairs(20)};
            QCOMPARE_GT(plantedPrecision(problem, fitAuto(problem).mapping), 0.98);
        }
    }

    void clustersSeedSetsThatShareNoRows()
    {
        const Problem problem = plantedProblem({.rows = 4000});
        const Matrix source = unitRows(centred(problem.source->vectors()));
        const Matrix target = unitRows(centred(problem.target->vectors()));
        Random random(1);
        const Matrix turn = seedFromClusters(source.topRows(2000), target.bottomRows(2000), random);
        QCOMPARE_GT(product(source, turn).cwiseProduct(target).rowwise().sum().mean(), 0.9F);
    }

    void mmdSeedsSetsThatShareNoRows()
    {
        const Problem whole = plantedProblem({.rows = 3000});
        const Problem halves{generatedSet("source", whole.source->vectors().topRows(1500)),
                             generatedSet("target", whole.target->vectors().bottomRows(1500)),
                             {}};
        const Recipe recipe{"seed", inOrder(stage::Normalise{}, stage::Seed{.from = stage::Seed::From::Mmd})};
        QCOMPARE_GT(plantedPrecision(whole, fit(halves, recipe).mapping), 0.9);
    }

    void setsWithNoMapBetweenThemFail()
    {
        Random random(2);
        Problem problem = plantedProblem({.rows = 1500, .sourceWidth = 30, .targetWidth = 30});
        Matrix shuffled = problem.target->vectors();
        for (auto column : shuffled.colwise())
            column = column(random.sample(1500, 1500)).eval();
        for (const Matrix &target : {shuffled, random.normalMatrix(1500, 30)}) {
            problem.target = generatedSet("target", target);
            const Verdict verdict = fitAuto(problem).verdict;
            QCOMPARE(verdict.name(), "failed");
            VERIFY_MENTIONS(verdict.advice, "would help most");
        }
    }

    void aPoorMapIsNeverAligned()
    {
        Problem problem = plantedProblem({.rows = 1000, .sourceWidth = 60, .targetWidth = 60, .pairs = 4});
        QVERIFY(fit(problem, planRecipe("least-squares", {})).verdict.name() != "aligned");
        for (Index row = 4; row < 500; ++row)
            problem.pairs.push_back({row, 999 - row});
        QVERIFY(fit(problem, planRecipe("least-squares", {})).verdict.name() != "aligned");
    }

    void confidenceTellsRightTranslationsFromWrong()
    {
        const Problem problem = plantedProblem({.sourceWidth = 20, .targetWidth = 20, .pairs = 300, .noise = 0.4});
        const SearchSpace space = searchSpace(fitAuto(problem).mapping, *problem.source, *problem.target);
        std::array<double, 2> sums{};
        std::array<double, 2> counts{};
        for (const Translation &entry :
             induceDictionary(space, 600, 1, Retrieval::Nearest, Verdict{Verdict::Outcome::Aligned}.trust())) {
            sums[entry.source == entry.target ? 1 : 0] += entry.confidence;
            ++counts[entry.source == entry.target ? 1 : 0];
        }
        QCOMPARE_GT(sums[1] / counts[1], sums[0] / counts[0] + 0.15);
        QCOMPARE(translate(space, {0}, 1, Retrieval::Csls, Verdict{Verdict::Outcome::Failed}.trust())[0][0].confidence,
                 0.0);
    }

    void suggestionsGoWhereNoPairIs()
    {
        // Six tight groups of 50 rows, of which the first three have a pair.
        Matrix rows = 0.02F * Random(3).normalMatrix(300, 6);
        for (Index row = 0; row < 300; ++row)
            rows(row, row / 50) += 1;
        std::set<Index> groups;
        for (const Index row : suggestRows(*generatedSet("source", rows), {0, 50, 100}, 3))
            groups.insert(row / 50);
        QCOMPARE(groups, (std::set<Index>{3, 4, 5}));
        QCOMPARE(suggestRows(*generatedSet("source", rows.topRows(4)), {1}, 10).size(), 3U);
    }
};

QTEST_APPLESS_MAIN(TestAuto)
#include "tst_auto.moc"
