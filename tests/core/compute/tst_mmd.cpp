#include "core/compute/mmd.h"
#include "core/compute/scheduler.h"
#include "core/data/random.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

class TestMmd : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void plainValueIsThatOfTheDefinition()
    {
        const MatrixD x = Eigen::Vector2d(0, 1);
        const MatrixD y = Eigen::Vector2d(0, 2);
        const auto k = [](double distance) { return std::exp(-distance * distance / 2); };
        const double cross = (k(0) + k(2) + 2 * k(1)) / 4;
        VERIFY_NEAR(plainMmd(x, y, {{1}}, Estimator::Unbiased), k(1) + k(2) - 2 * cross, 1e-12);
        VERIFY_NEAR(plainMmd(x, y, {{1}}, Estimator::Biased), 1 + (k(1) + k(2)) / 2 - 2 * cross, 1e-12);
    }

    void theDefaultKernelIsHamiltons()
    {
        const std::vector<double> sigmas = GaussianKernel::multiScale(2).sigmas;
        QCOMPARE(sigmas.size(), 11U);
        QCOMPARE(sigmas[0], 0.02);
        QCOMPARE(sigmas[5], 2.0);
        QCOMPARE(sigmas[10], 200.0);
    }

    void plainGradientMatchesFiniteDifferences()
    {
        Random random(1);
        const MatrixD x = random.normalMatrix(7, 3).cast<double>();
        const MatrixD y = random.normalMatrix(9, 3).cast<double>();
        const GaussianKernel kernel = GaussianKernel::multiScale(1);
        for (const Estimator estimator : {Estimator::Unbiased, Estimator::Biased}) {
            MatrixD gradient;
            plainMmd(x, y, kernel, estimator, &gradient);
            const auto loss = [&](const MatrixD &at) { return plainMmd(at, y, kernel, estimator); };
            VERIFY_BELOW(relativeError(gradient, numericalGradient(x, loss, 1e-5)), 1e-6);
        }
    }

    void fastMatchesPlain_data()
    {
        QTest::addColumn<int>("rowsX");
        QTest::addColumn<int>("rowsY");
        QTest::addColumn<int>("width");
        QTest::addColumn<double>("scale");
        QTest::addColumn<float>("offset");
        QTest::newRow("two rows") << 2 << 2 << 1 << 1.0 << 0.0F;
        QTest::newRow("one past a tile") << 129 << 257 << 5 << 1.0 << 0.0F;
        QTest::newRow("wide") << 300 << 140 << 300 << 20.0 << 0.0F;
        QTest::newRow("narrow kernel") << 200 << 200 << 2 << 0.05 << 0.0F;
        QTest::newRow("far from the origin") << 150 << 150 << 10 << 3.0 << 1000.0F;
    }

    void fastMatchesPlain()
    {
        QFETCH(int, rowsX);
        QFETCH(int, rowsY);
        QFETCH(int, width);
        QFETCH(double, scale);
        QFETCH(float, offset);
        Random random(2);
        const Matrix x = random.normalMatrix(rowsX, width).array() + offset;
        const Matrix y = 1.3F * random.normalMatrix(rowsY, width).array() + offset + 0.3F;
        const GaussianKernel kernel = GaussianKernel::multiScale(scale);
        for (const Estimator estimator : {Estimator::Unbiased, Estimator::Biased}) {
            MatrixD gradient;
            const double value = plainMmd(x.cast<double>(), y.cast<double>(), kernel, estimator, &gradient);
            MatrixD gradientOfY;
            plainMmd(y.cast<double>(), x.cast<double>(), kernel, estimator, &gradientOfY);
            forEachInstructionSet([&] {
                const MmdResult both = mmd(x, y, kernel, estimator, MmdGradient::BothSets);
                VERIFY_NEAR(both.value, value, 1e-4 * std::abs(value));
                VERIFY_BELOW(relativeError(both.gradient.cast<double>(), gradient), 1e-3);
                VERIFY_BELOW(relativeError(both.gradientOfY.cast<double>(), gradientOfY), 1e-3);
                const MmdResult fast = mmd(x, y, kernel, estimator, MmdGradient::Full);
                VERIFY_NEAR(fast.value, value, 1e-4 * std::abs(value));
                VERIFY_NEAR(mmd(x, y, kernel, estimator).value, value, 1e-4 * std::abs(value));
                VERIFY_BELOW(relativeError(fast.gradient.cast<double>(), gradient), 1e-3);
            });
        }
    }

    void aSetDoesNotDifferFromItself()
    {
        const Matrix x = Random(3).normalMatrix(200, 40);
        VERIFY_NEAR(mmd(x, x, GaussianKernel::multiScale(1), Estimator::Biased).value, 0, 1e-6);
    }

    void theCrossTermHasAllOfARotationsGradient()
    {
        Random random(4);
        const Matrix x = random.normalMatrix(150, 4);
        const Matrix y = random.normalMatrix(170, 4).cwiseAbs();
        const auto torque = [&](MmdGradient kind) {
            const Matrix moment = x.transpose() * mmd(x, y, {{1.0}}, Estimator::Unbiased, kind).gradient;
            return Matrix(moment - moment.transpose());
        };
        VERIFY_BELOW(relativeError(torque(MmdGradient::CrossTerm), torque(MmdGradient::Full)), 1e-4);
    }

    void threadsChangeNoBit()
    {
        Random random(5);
        const Matrix x = random.normalMatrix(700, 20);
        const Matrix y = random.normalMatrix(500, 20);
        for (const MmdGradient kind : {MmdGradient::Full, MmdGradient::BothSets}) {
            const auto with = [&](int threads) {
                const OnThreads shared(threads);
                return mmd(x, y, GaussianKernel::multiScale(4), Estimator::Unbiased, kind);
            };
            const MmdResult alone = with(1);
            const MmdResult shared = with(5);
            QVERIFY(alone.value == shared.value);
            QVERIFY(alone.gradient == shared.gradient);
            QVERIFY(alone.gradientOfY == shared.gradientOfY);
        }
    }

    void badInputDoesNotPassUnseen()
    {
        Matrix x = Matrix::Ones(4, 2);
        VERIFY_REFUSED(mmd(x, Matrix::Ones(4, 3), {{1.0}}, Estimator::Biased), "2 and 3 dimensions");
        VERIFY_REFUSED(mmd(x, x.topRows(1), {{1.0}}, Estimator::Unbiased), "at least 2 rows");
        x(2, 1) = NAN;
        QVERIFY(std::isnan(mmd(x, Matrix::Ones(4, 2), {{1.0}}, Estimator::Biased).value));
    }
};

QTEST_APPLESS_MAIN(TestMmd)
#include "tst_mmd.moc"
