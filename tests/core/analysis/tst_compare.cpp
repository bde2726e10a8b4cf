#include "core/analysis/compare/clumps.h"
#include "core/analysis/compare/findings.h"
#include "core/analysis/compare/global_statistics.h"
#include "core/analysis/compare/list_test.h"
#include "core/analysis/drift.h"
#include "core/compute/decompose.h"
#include "core/compute/mmd.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/data/synthetic.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

Sample sampleOf(const Matrix &rows)
{
    return Sample::whole("rows", generatedSet("rows", rows));
}

Difference differenceOf(const Matrix &a, const Matrix &b, const CompareSettings &settings = {})
{
    return compareSamples({sampleOf(a), sampleOf(b)}, settings).differences.front();
}

/// Each row from one to seven times, blurred by that much.
Matrix inFamilies(const Matrix &rows, float noise, Random &random)
{
    Indices which;
    for (Index row = 0; row < rows.rows(); ++row)
        which.insert(which.end(), 1 + random.below(7), row);
    return gather(rows, which) + noise * random.normalMatrix(std::ssize(which), rows.cols());
}

/// Of 60 draws at the level 0.2, so 12 are expected, and from 4 to 21 in all but one case in 200.
Index alarmsAmong(const std::function<BySide<Matrix>(Random &)> &draw, bool countRepeats = false)
{
    Index alarms = 0;
    for (Index seed = 0; seed < 60; ++seed) {
        Random random(1000 + seed);
        const BySide<Matrix> sides = draw(random);
        const CompareSettings settings{.level = 0.2, .permutations = 99, .seed = seed, .countRepeats = countRepeats};
        alarms += differenceOf(sides.source, sides.target, settings).different ? 1 : 0;
    }
    return alarms;
}

} // namespace

class TestCompare : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void falseAlarmsKeepToTheLevel()
    {
        const auto sized = [](Index first, Index second) {
            return [=](Random &random) {
                return BySide<Matrix>{random.normalMatrix(first, 8), random.normalMatrix(second, 8)};
            };
        };
        VERIFY_NEAR(alarmsAmong(sized(60, 60)), 12.5, 8.5);
        VERIFY_NEAR(alarmsAmong(sized(10, 200)), 12.5, 8.5);
        const auto withConstantColumn = [&](Random &random) {
            BySide<Matrix> sides = sized(50, 70)(random);
            for (const Side side : bothSides)
                sides[side].col(3).setConstant(0.1F);
            return sides;
        };
        VERIFY_NEAR(alarmsAmong(withConstantColumn), 12.5, 8.5);
    }

    void familiesRaiseNoAlarm()
    {
        for (const float noise : {0.0F, 0.05F}) {
            const auto draw = [=](Random &random) {
                return BySide<Matrix>{inFamilies(random.normalMatrix(40, 16), noise, random),
                                      inFamilies(random.normalMatrix(40, 16), noise, random)};
            };
            VERIFY_NEAR(alarmsAmong(draw), 12.5, 8.5);
            QCOMPARE_GT(alarmsAmong(draw, true), 50);
        }
    }

    void aSetDoesNotDifferFromItself()
    {
        const Matrix rows = Random(1).normalMatrix(200, 5);
        const Difference same = differenceOf(rows, rows);
        QCOMPARE_GT(same.pValue, 0.9);
        QCOMPARE(same.effect, 0);
        const Difference constant = differenceOf(Matrix::Ones(50, 3), Matrix::Ones(70, 3));
        QVERIFY(!constant.different);
        QVERIFY(constant.scores.source.allFinite() && constant.largestStatistic.allFinite());
    }

    void aNewClumpIsOneRegion()
    {
        for (const float tightness : {0.0F, 0.3F}) {
            Random random(2);
            const Matrix before = random.normalMatrix(500, 30);
            Matrix after = random.normalMatrix(500, 30);
            after.topRows(35) = (tightness * after.topRows(35)).rowwise() + RowVector(2 * random.normalMatrix(1, 30));
            const Difference found = differenceOf(before, after);
            QVERIFY(found.different);
            QCOMPARE(found.regions.size(), 1U);
            const ChangedRegion &region = found.regions.front();
            QCOMPARE(region.richer, Side::Target);
            QCOMPARE(std::ranges::count_if(region.places.target, [](Index row) { return row < 35; }), 35);
            VERIFY_BELOW(region.places.source.size() + region.places.target.size(), 45);
            VERIFY_BELOW(region.examples.front(), 35);
            QCOMPARE_GT(found.scores.target.head(35).minCoeff(), quantileOf(found.scores.target.tail(465), 0.95));
        }
    }

    void aNewTopicMakesNoRegionOfWhatItDilutes()
    {
        Random random(14);
        Matrix after = random.normalMatrix(20000, 6);
        after.topRows(2400).array() += 6;
        const Difference found = differenceOf(random.normalMatrix(20000, 6), after, {.permutations = 199});
        QVERIFY(!found.regions.empty());
        for (const ChangedRegion &region : found.regions)
            QCOMPARE(region.richer, Side::Target);
    }

    void aRegionHoldsEveryCopyOfARow()
    {
        Random random(12);
        Matrix after = random.normalMatrix(200, 10);
        after.topRows(90).setConstant(3);
        const Difference found = differenceOf(random.normalMatrix(200, 10), after);
        QCOMPARE(std::ranges::count_if(found.regions.at(0).places.target, [](Index row) { return row < 90; }), 90);
    }

    void aColumnInSmallUnitsStillCounts()
    {
        Random random(13);
        Matrix a = random.normalMatrix(300, 5);
        Matrix b = random.normalMatrix(300, 5);
        a.col(0) *= 1e6F;
        b.col(0) *= 1e6F;
        b.col(1).array() += 0.5F;
        QVERIFY(differenceOf(a, b).different);
    }

    void clumpsFollowTopicsBetterThanNeighboursDo()
    {
        // Nine fields of topics have more rows than are searched at once.
        for (const Index fields : {1, 9}) {
            Random random(9);
            const Index topics = 25 * fields;
            const Matrix centres =
                random.normalMatrix(topics, 100) + 0.6F * random.normalMatrix(fields, 100).replicate(25, 1);
            const Matrix rows = unitRows(centres.replicate(40, 1) + 2 * random.normalMatrix(40 * topics, 100));
            const auto purityOf = [&](const RowLists &lists) {
                double same = 0;
                for (Index row = 0; row < lists.rows(); ++row) {
                    for (const Index other : lists.row(row))
                        same += other % topics == row % topics ? 1 : 0;
                }
                return same / static_cast<double>(lists.size());
            };
            const RowLists neighbours = topK(rows, rows, 40).rows;
            QCOMPARE_GT(purityOf(clumpsAround(RowSource::of(rows), neighbours, random)), purityOf(neighbours) + 0.1);
        }
    }

    void likelihoodRatiosAverageOneByChance()
    {
        for (const Index first : {1000, 200}) {
            Random random(10);
            std::vector<bool> inFirst(2000);
            std::fill_n(inFirst.begin(), first, true);
            const Splits splits(inFirst, 999, random);
            const Matrix rows = unitRows(random.normalMatrix(2000, 20));
            const RowLists lists = topK(rows, rows, 6).rows;
            VERIFY_NEAR(ListTest(lists, {2, 3, 6}, splits).meanRatio().mean(), 1, 0.05);
        }
    }

    void aShiftIsFoundAlongAWideAxisAndAlongANarrowOne()
    {
        Random random(11);
        const auto draw = [&] {
            Matrix rows = random.normalMatrix(400, 40);
            rows.leftCols(2) *= 10;
            return rows;
        };
        for (const auto &[column, step, name] : {std::tuple(0, 3.5F, "axes"), {39, 0.7F, "shift"}}) {
            Matrix moved = draw();
            moved.col(column).array() += step;
            const Difference found = differenceOf(draw(), moved);
            QVERIFY(found.different);
            QCOMPARE_GT(std::ranges::find(found.statistics, name, &Difference::Statistic::name)->value, 5);
        }
    }

    void theEffectDoesNotGrowWithTheRows()
    {
        Random random(3);
        const auto effectOf = [&](Index rows, float shift) {
            return differenceOf(random.normalMatrix(rows, 6), random.normalMatrix(rows, 6).array() + shift).effect;
        };
        const double ofFew = effectOf(500, 0.5F);
        VERIFY_NEAR(effectOf(5000, 0.5F), ofFew, 0.15 * ofFew);
        QCOMPARE_GT(effectOf(500, 1), 1.5 * ofFew);
    }

    void unitsAndWildValuesDoNotHideAShift()
    {
        Random random(4);
        Matrix a = random.normalMatrix(200, 4);
        const Matrix b = random.normalMatrix(200, 4).array() + 0.6F;
        for (const float unit : {1e-20F, 1e20F})
            QVERIFY(differenceOf(unit * a, unit * b).different);
        a(0, 0) = 1e30F;
        QVERIFY(differenceOf(a, b).different);
    }

    void theLandmarksGiveTheMmdOfFewRowsExactly()
    {
        Random random(5);
        const Sample a = sampleOf(random.normalMatrix(60, 10));
        const Sample b = sampleOf(random.normalMatrix(90, 10).array() + 0.5F);
        const Pool pool({&a, &b}, random);
        BySide<Indices> rows;
        for (Index row = 0; row < pool.rows(); ++row)
            rows[pool.member(row).side].push_back(row);
        const double plain =
            plainMmd(pool.standardised(rows.source).cast<double>(), pool.standardised(rows.target).cast<double>(),
                     {{0.25, 0.5, 1}}, Estimator::Unbiased);
        VERIFY_NEAR(globalStatistics(pool, Splits(pool.inFirst(), 3, random)).mmd[0], plain, 1e-3 * plain);
    }

    void threadsChangeNothing()
    {
        Random random(6);
        const Matrix a = random.normalMatrix(4500, 12);
        const Matrix b = 1.05F * random.normalMatrix(4500, 12);
        const Difference alone = differenceOf(a, b);
        const OnThreads threads(3);
        const Difference shared = differenceOf(a, b);
        QVERIFY((alone.largestStatistic == shared.largestStatistic).all());
        QVERIFY(alone.scores.target == shared.scores.target);
    }

    void whatCannotBeComparedIsRefused()
    {
        const Matrix rows = Random(7).normalMatrix(20, 4);
        VERIFY_REFUSED(differenceOf(rows, rows.leftCols(3)), "--map");
        VERIFY_REFUSED(differenceOf(rows, rows.topRows(1)), "only one row");
        VERIFY_REFUSED(differenceOf(rows, rows, {.level = 0.01, .permutations = 50}), "fewer than 99 permutations");
        QVERIFY(!differenceOf(rows.topRows(2), rows.bottomRows(2)).different);
    }

    void driftDoesNotTakeRowNumbersForLabels()
    {
        Random random(8);
        const Matrix a = unitRows(random.normalMatrix(500, 20));
        const auto driftTo = [&](const Matrix &b) {
            // The map has been fitted so closely that nothing seems to move.
            return rankDrift(*generatedSet("a", a), *generatedSet("b", b), {a, a}, 5, 1);
        };
        const DriftRanking unrelated = driftTo(random.normalMatrix(500, 20));
        QCOMPARE(unrelated.shared, 0);
        VERIFY_MENTIONS(unrelated.obstacle, "only numbers");
        const DriftRanking turned = driftTo(product(a, nearestOrthogonal(random.normalMatrix(20, 20))));
        QCOMPARE(turned.shared, 500);
        QVERIFY(turned.mapped);

        Matrix later = a + 0.01F * random.normalMatrix(500, 20);
        later.topRows(50).array() += 0.2F;
        const DriftRanking inOneSpace = driftTo(later);
        QVERIFY(!inOneSpace.mapped);
        VERIFY_BELOW(inOneSpace.moved.back().rows.source, 50);
        QCOMPARE_GT(inOneSpace.moved.back().distance, 0.1);
    }
};

QTEST_GUILESS_MAIN(TestCompare)
#include "tst_compare.moc"
