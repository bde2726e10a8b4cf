#include "core/compute/permutation_test.h"
#include "core/compute/rows.h"
#include "tests/support/support.h"

#include <algorithm>
#include <cmath>
#include <numeric>

using namespace alignscope;
using namespace alignscope::test;

class TestTwoSample : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void polynomialMmdMatchesItsDefinition()
    {
        Random random(1);
        const Matrix x = random.normalMatrix(150, 4);
        const Matrix y = random.normalMatrix(270, 4).array() + 0.3F;
        const auto mean = [](const Matrix &a, const Matrix &b) {
            const MatrixD values = ((a.cast<double>() * b.cast<double>().transpose()).array() / 4 + 1).cube();
            return &a == &b ? (values.sum() - values.trace()) / static_cast<double>(values.size() - a.rows())
                            : values.mean();
        };
        VERIFY_NEAR(mmd(x, y, PolynomialKernel{3, 2}, Estimator::Unbiased).value,
                    mean(x, x) + mean(y, y) - 2 * mean(x, y), 1e-5);
    }

    void thePValueIsThatOfRepeatingTheMmd()
    {
        Random random(2);
        const Matrix pooled = random.normalMatrix(300, 2);
        for (const AnyKernel &kernel : {AnyKernel(GaussianKernel::multiScale(1)), AnyKernel(PolynomialKernel{2, 1})}) {
            for (const Estimator estimator : {Estimator::Unbiased, Estimator::Biased}) {
                const auto valueOf = [&](const Indices &first) {
                    Indices second(300);
                    std::iota(second.begin(), second.end(), 0);
                    std::erase_if(second, [&](Index row) { return std::count(first.begin(), first.end(), row) > 0; });
                    return std::visit(
                        [&](const auto &one) {
                            return mmd(gather(pooled, first), gather(pooled, second), one, estimator).value;
                        },
                        kernel);
                };
                const double given = valueOf(evenlySpaced(110, 110));
                Random splits(3);
                int asLarge = 1;
                for (int split = 0; split < 49; ++split)
                    asLarge += valueOf(splits.sample(300, 110)) >= given ? 1 : 0;
                Random same(3);
                QCOMPARE(permutationTest(pooled.topRows(110), pooled.bottomRows(190), kernel, estimator, 49, same),
                         asLarge / 50.0);
            }
        }
    }

    void pValuesAreUniformForOneDistribution()
    {
        constexpr int trials = 500;
        Random random(4);
        std::vector<double> values;
        for (int trial = 0; trial < trials; ++trial) {
            const Matrix x = random.normalMatrix(20, 3);
            const Matrix y = random.normalMatrix(30, 3);
            values.push_back(permutationTest(x, y, GaussianKernel::multiScale(medianDistance(x, y)),
                                             Estimator::Unbiased, 199, random));
        }
        std::sort(values.begin(), values.end());
        // Kolmogorov and Smirnov's bound at the level 0.01.
        for (int i = 0; i < trials; ++i)
            VERIFY_NEAR(values[i], (i + 0.5) / trials, 1.63 / std::sqrt(trials));
    }

    void aShiftIsFound()
    {
        Random random(5);
        const Matrix x = random.normalMatrix(200, 3);
        QCOMPARE(permutationTest(x, random.normalMatrix(200, 3).array() + 0.5F, GaussianKernel::multiScale(2),
                                 Estimator::Unbiased, 1999, random),
                 1 / 2000.0);
    }
};

QTEST_APPLESS_MAIN(TestTwoSample)
#include "tst_two_sample.moc"
