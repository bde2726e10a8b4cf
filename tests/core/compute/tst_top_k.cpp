#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/compute/top_k_approximate.h"
#include "core/compute/top_k_screened.h"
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
            const OnThreads shared(threads);
            forEachInstructionSet([&] {
                const TwoWayNeighbours both = topKBothWays(a, b, 10);
                QVERIFY(both.forward.rows == plainBest(scores, 10));
                QVERIFY(both.backward.rows == plainBest(scores.transpose(), 10));
                QVERIFY(topK(a, b, 4, bias).rows == plainBest(scores.rowwise() + bias.transpose(), 4));
            });
        }
    }

    void screeningLosesNoAnswer()
    {
        Random random(2);
        // Whole numbers again, but too large for a byte: uneven lengths, an offset, one loud column, copies, zeros.
        Matrix a = (40 * random.normalMatrix(300, 101)).array().round();
        Matrix b = (40 * random.normalMatrix(2100, 101)).array().round() + 100;
        a.row(3).setZero();
        a.row(4).setConstant(300);
        b.topRows(50) *= 3;
        b.col(7) *= 5;
        b.row(60).setConstant(400);
        b.bottomRows(40) = b.topRows(40).eval();
        const Vector bias = (3000 * random.normalMatrix(2100, 1)).array().round();
        const Matrix scores = a * b.transpose();
        QVERIFY(worthScreening(a.rows(), b.rows(), a.cols(), 10));
        forEachInstructionSet([&] {
            QVERIFY(topK(a, b, 10).rows == plainBest(scores, 10));
            QVERIFY(topK(a, b, 3, bias).rows == plainBest(scores.rowwise() + bias.transpose(), 3));
            QVERIFY(topK(a * 0x1p-40F, b * 0x1p30F, 10).rows == plainBest(scores, 10));
        });
    }

    void kIsClampedToTheCandidates()
    {
        const Neighbours found = topK(Matrix::Ones(2, 1), Matrix(Eigen::Vector3f(1, 3, -2)), 10);
        QVERIFY(found.scores.row(1) == Eigen::RowVector3f(3, 1, -2));
    }

    void approximateListsAreNearlyTheExactOnes()
    {
        // Row i is in cluster i mod 16, which would crowd one bucket if the rows were not shuffled.
        Random random(9);
        const Matrix centres = random.normalMatrix(16, 50);
        const Matrix a = unitRows(centres.replicate(44, 1).topRows(700) + random.normalMatrix(700, 50));
        const Matrix b = unitRows(centres.replicate(34, 1).topRows(531) + random.normalMatrix(531, 50));
        const TwoWayNeighbours exact = topKBothWays(a, b, approximateNeighbourCount);
        const TwoWayNeighbours first = approximateNeighbours(a, b);
        QVERIFY(first.forward.scores != exact.forward.scores);
        for (const auto direction : {&TwoWayNeighbours::forward, &TwoWayNeighbours::backward}) {
            const Neighbours &found = first.*direction;
            const Neighbours &truth = exact.*direction;
            VERIFY_BELOW((found.scores - truth.scores).leftCols(3).cwiseAbs().maxCoeff(), 0.01);
            VERIFY_BELOW((found.meanScores(10) - truth.meanScores(10)).cwiseAbs().mean(), 0.002);
            VERIFY_BELOW(0.93, (found.rows.col(0).array() == truth.rows.col(0).array()).cast<double>().mean());
        }
        const OnThreads three(3);
        forEachInstructionSet([&] {
            const TwoWayNeighbours again = approximateNeighbours(a, b);
            VERIFY_BELOW((again.backward.scores - first.backward.scores).cwiseAbs().maxCoeff(), 1e-5);
        });
        QVERIFY(approximateNeighbours(a, b).backward.rows == first.backward.rows);
    }

    void nearDuplicatesGetExactLists()
    {
        Random random(10);
        const Matrix centres = random.normalMatrix(5, 50).replicate(80, 1);
        const Matrix a = unitRows(centres + 0.02F * random.normalMatrix(400, 50));
        const Matrix b = unitRows(centres + 0.02F * random.normalMatrix(400, 50));
        QVERIFY(approximateNeighbours(a, b).forward.rows == topKBothWays(a, b, approximateNeighbourCount).forward.rows);
    }
};

QTEST_APPLESS_MAIN(TestTopK)
#include "tst_top_k.moc"
