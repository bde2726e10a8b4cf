#include "core/compute/product.h"
#include "core/data/synthetic.h"
#include "core/toy/toy_landscape.h"
#include "core/toy/toy_training.h"
#include "core/toy/witness.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

Landscape landscapeOf(const std::string &preset, OptionValues changes = {})
{
    changes.insert(toyPreset(preset).settings.begin(), toyPreset(preset).settings.end());
    return toyLandscape(makeToy(changes));
}

} // namespace

class TestToy : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void theLandscapeIsMmdByItsDefinition()
    {
        for (const OptionValues &kernel :
             std::vector<OptionValues>{{}, {{"biased", true}}, {{"scale", 0.01}, {"kernel-width", 1}}}) {
            OptionValues settings{{"points", 150}, {"shape", "spiral"}, {"pairs", 3}, {"noise", 0.02}};
            settings.insert(kernel.begin(), kernel.end());
            const Toy toy = makeToy(settings);
            const Landscape landscape = toyLandscape(toy);
            for (const bool mirror : {false, true}) {
                const Branch &branch = landscape.branch(mirror);
                for (const int angle : {0, 77, 255, 359}) {
                    const Matrix mapped = product(toy.source, planeTurn(angle, mirror));
                    VERIFY_NEAR(
                        branch.mmd[angle],
                        plainMmd(mapped.cast<double>(), toy.target.cast<double>(), toy.kernel(), toy.estimator()),
                        1e-4);
                    VERIFY_NEAR(branch.paired[angle], (mapped - toy.target).topRows(3).squaredNorm() / 3, 1e-5);
                }
            }
        }
    }

    void modesFollowTheSymmetry_data()
    {
        QTest::addColumn<QString>("shape");
        QTest::addColumn<int>("modes");
        QTest::newRow("square") << "square" << 4;
        QTest::newRow("triangle") << "triangle" << 3;
        QTest::newRow("star") << "star" << 6;
        QTest::newRow("ring") << "ring" << 0;
    }

    void modesFollowTheSymmetry()
    {
        QFETCH(QString, shape);
        QFETCH(int, modes);
        int seed = 0;
        for (const double angle : {255.0, 0.0, 37.5, 121.0, 359.0, 200.0}) {
            const Toy toy = makeToy({{"shape", shape.toStdString()},
                                     {"points", 4000},
                                     {"angle", angle},
                                     {"seed", seed++},
                                     {"independent", modes == 0}});
            const std::vector<Mode> found = toyLandscape(toy).modes(false, 0);
            QCOMPARE(std::ssize(found), modes);
            for (const Mode &mode : found)
                VERIFY_NEAR(std::remainder(mode.angle - angle, 360.0 / modes), 0, 4);
        }
    }

    void trainingEndsInTheModeOfItsBasin()
    {
        const Toy toy = makeToy({{"points", 4000}, {"pairs", 0}});
        for (const bool mirrored : {false, true}) {
            const std::vector<Mode> modes = toyLandscape(toy).modes(mirrored, 0);
            const std::vector<double> starts{50, 140, 195, 280, 320};
            const std::vector<double> ends = trainToy(toy, {starts, mirrored});
            for (size_t i = 0; i < starts.size(); ++i) {
                const auto mode = std::find_if(modes.begin(), modes.end(),
                                               [&](const Mode &one) { return one.basinHolds(starts[i]); });
                QVERIFY(mode != modes.end());
                VERIFY_NEAR(std::remainder(ends[i] - mode->angle, 360), 0, 4);
            }
        }
    }

    void theFourModesAreEquallyDeep()
    {
        const Landscape landscape = landscapeOf("four-modes");
        const Curve &mmd = landscape.turned.mmd;
        std::vector<double> bottoms;
        for (const Mode &mode : landscape.modes(false, 0))
            bottoms.push_back(valueAt(mmd, mode.angle));
        QCOMPARE(bottoms.size(), 4U);
        VERIFY_BELOW(std::ranges::max(bottoms) - mmd.minCoeff(), 0.1 * (mmd.maxCoeff() - mmd.minCoeff()));
    }

    void onePairFindsTheBasinAndMmdItsBottom()
    {
        const ToyPreset &preset = toyPreset("one-pair");
        const Landscape landscape = landscapeOf(preset.name);
        Index byThePair = 0;
        landscape.turned.paired.minCoeff(&byThePair);
        const double miss = std::abs(angleAt(landscape.turned.paired, byThePair) - 255);
        QVERIFY2(miss > 8 && miss < 45, concat(miss).c_str());
        for (const double end : trainToy(makeToy(preset.settings), {{10, 130, 170}, false, preset.supervised}))
            VERIFY_NEAR(end, 255, miss / 2);
    }

    void theModesComeBackWithAKernelThatFits()
    {
        const auto modesOf = [](const char *name, const OptionValues &changes) {
            return landscapeOf(name, changes).modes(false, 0).size();
        };
        QCOMPARE(modesOf("too-wide", {}), 0U);
        QCOMPARE(modesOf("too-wide", {{"scale", 0.15}}), 4U);
        QCOMPARE(modesOf("too-narrow", {}), 0U);
        QCOMPARE(modesOf("too-narrow", {{"scale", 0.15}}), 4U);
        QCOMPARE(modesOf("too-narrow", {{"kernel-width", 5.0}}), 4U);
    }

    void theRipplesOfARingMoveWithTheSeed()
    {
        std::array<Index, 2> lowest{};
        const std::array landscapes{landscapeOf("ring"), landscapeOf("ring", {{"seed", 3}})};
        for (const size_t i : {0, 1}) {
            QVERIFY(landscapes[i].modes(false, 0).empty());
            landscapes[i].turned.mmd.minCoeff(&lowest[i]);
        }
        QCOMPARE_GT(std::abs(std::remainder(lowest[0] - lowest[1], 360)), 10.0);
    }

    void pairsStayTrueWithAnIndependentTarget()
    {
        const Toy toy = makeToy({{"independent", true}, {"pairs", 5}, {"noise", 0}});
        const Matrix errors = product(toy.source, planeTurn(255)) - toy.target;
        VERIFY_BELOW(errors.topRows(5).norm(), 1e-6);
        QCOMPARE_GT(errors.norm(), 1.0F);
    }

    void theWitnessFieldsGiveTheWitnessFunction()
    {
        const Toy toy = makeToy({{"shape", "moons"}, {"points", 500}});
        const Witness witness(toy, 256);
        const Matrix turn = planeTurn(40);
        const Matrix mapped = product(toy.source, turn);
        for (Index row = 0; row < 20; ++row) {
            const Eigen::RowVector2f point = toy.target.row(row);
            VERIFY_NEAR(witness.source.at(point * turn.transpose()) - witness.target.at(point),
                        witnessAt(point, mapped, toy.target, toy.kernel()), 0.01 * witness.strongest);
        }
    }

    void nonsenseIsRefused()
    {
        VERIFY_REFUSED(makeToy({{"points", 0}}), "points must be a whole number from 2");
        VERIFY_REFUSED(makeToy({{"noise", -1}}), "noise must be a number from 0");
        VERIFY_REFUSED(makeToy({{"shape", "cube"}}), "one of square");
        VERIFY_REFUSED(readToyPoints(scratchFile("cube.csv", "0.5,1,2\n1.5,2,3\n")), "needs exactly 2");
    }

    void aUsersPointsServeAsAShape()
    {
        const Matrix own = readToyPoints(scratchFile("own.csv", "x,y\n10,10\n10,30\n40,10\n40,30\n25,50\n"));
        QCOMPARE(own.rows(), 5);
        VERIFY_NEAR(toyLandscape(makeToy({{"noise", 0}}, own)).turned.paired[255], 0, 1e-5);
        QCOMPARE(makeToy({}, own).source.rows(), 5);
    }
};

QTEST_APPLESS_MAIN(TestToy)
#include "tst_toy.moc"
