#include "core/compute/k_means.h"
#include "core/compute/kernel_means.h"
#include "core/compute/rows.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

double plainLogDensity(const Eigen::RowVectorXd &point, const Matrix &pivots, double variance)
{
    return std::log(
        ((pivots.cast<double>().rowwise() - point).rowwise().squaredNorm().array() / (-2 * variance)).exp().mean());
}

} // namespace

class TestKernelMeans : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void theMeanIsTheSlopeOfTheLogDensity()
    {
        Random random(1);
        const Matrix queries = random.normalMatrix(150, 5);
        const Matrix pivots = random.normalMatrix(70, 5);
        const KernelMeans found = kernelMeans(queries, pivots, 0.6);
        for (const Index row : {0, 77, 149}) {
            const MatrixD point = queries.row(row).cast<double>();
            VERIFY_NEAR(found.logDensity[row], plainLogDensity(point, pivots, 0.6), 1e-4);
            const MatrixD slope =
                numericalGradient(point, [&](const MatrixD &at) { return plainLogDensity(at, pivots, 0.6); }, 1e-5);
            VERIFY_BELOW(relativeError((found.means.row(row) - queries.row(row)) / 0.6F, slope), 1e-3);
        }
    }

    void aQuerySeesOnlyItsGroupHoweverFarThatLies()
    {
        const Matrix rows{{0}, {0.1F}, {500}, {0.2F}};
        const RowGroups groups{0, 1, 0, noGroup};
        const KernelMeans found = kernelMeans(rows, rows, 1, {true, groups, groups});
        VERIFY_NEAR(found.means(0, 0), 500, 1e-3);
        VERIFY_NEAR(found.means(1, 0), 0.2, 1e-3);
        VERIFY_NEAR(found.means(3, 0), 0.05, 1e-2);
    }

    void kMeansGivesEachCentreTheMeanAndShareOfItsRows()
    {
        Random random(2);
        Matrix rows = 0.01F * random.normalMatrix(400, 2);
        rows.topRows(100).array() += 5;
        const Clusters clusters = kMeans(rows, 2, random);
        VERIFY_NEAR(clusters.shares.minCoeff(), 0.25, 1e-4);
        VERIFY_NEAR(clusters.centres.maxCoeff(), 5, 0.01);
        QCOMPARE_GT(varianceBetween(clusters, rows), 0.999);
    }
};

QTEST_APPLESS_MAIN(TestKernelMeans)
#include "tst_kernel_means.moc"
