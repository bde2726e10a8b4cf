#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/compute/top_k.h"
#include "core/data/random.h"
#include "tests/support/support.h"

#include <numeric>

using namespace alignscope;
using namespace alignscope::test;

namespace {

decltype(Neighbours::rows) plainBest(const Matrix &scores, Index k)
{
    decltype(Neighbours::rows) best(scores.rows(), k);
    std::vector<int> order(scores.cols());
    for (Index row = 0; row < scores.rows(); ++row) {
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return scores(row, a) > scores(row, b); });
        std::copy_n(order.begin(), k, best.row(row).begin());
    }
    return best;
}

} // namespace

class TestTopK : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void matchesAFullSort()
    {
        Random random(1);
        // Small whole numbers give exact products, and many ties.
        const Matrix a = (2 * random.normalMatrix(330, 6)).array().round();
        const Matrix b = (2 * random.normalMatrix(701, 6)).array().round();
        const Vector bias = random.normalMatrix(701, 1).array().round();
        const Matrix scores = a * b.transpose();
        for (const int threads : {1, 3}) {
            setThreadCount(threads);
            forEachInstructionSet([&] {
                const TwoWayNeighbours both = topKBothWays(a, b, 10);
                QVERIFY(both.forward.rows == plainBest(scores, 10));
                QVERIFY(both.backward.rows == plainBest(scores.transpose(), 10));
                QVERIFY(topK(a, b, 4, bias).rows == plainBest(scores.rowwise() + bias.transpose(), 4));
            });
        }
    }

    void kIsClampedToTheCandidates()
    {
        const Neighbours found = topK(Matrix::Ones(2, 1), Matrix(Eigen::Vector3f(1, 3, -2)), 10);
        QVERIFY(found.scores.row(1) == Eigen::RowVector3f(3, 1, -2));
    }
};

QTEST_APPLESS_MAIN(TestTopK)
#include "tst_top_k.moc"
