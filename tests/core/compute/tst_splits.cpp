#include "core/compute/near_neighbours.h"
#include "core/compute/rows.h"
#include "core/compute/splits.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

namespace {

constexpr Index pooled = 300;

Splits splitsOfAThird(Index permutations)
{
    std::vector<bool> inFirst(pooled);
    std::fill_n(inFirst.begin(), pooled / 3, true);
    Random random(1);
    return {inFirst, permutations, random};
}

Matrix membersOf(const Splits &splits)
{
    return Matrix::NullaryExpr(splits.count(), splits.rows(),
                               [&](Index split, Index row) { return splits.inFirst(split, row) ? 1.0F : 0.0F; });
}

} // namespace

class TestSplits : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void splitsKeepTheSizesAndFavourNoRow()
    {
        const Matrix members = membersOf(splitsOfAThird(4000));
        QCOMPARE(members.row(0).head(pooled / 3).sum(), 100);
        QVERIFY((members.rowwise().sum().array() == 100).all());
        VERIFY_BELOW((members.colwise().mean().array() - 1.0F / 3).abs().maxCoeff(), 0.035);
    }

    void sumsAndCountsAreThePlainOnes()
    {
        const Splits splits = splitsOfAThird(99);
        const Matrix members = membersOf(splits);
        const Matrix values = Random(2).normalMatrix(200, 7);
        VERIFY_BELOW(relativeError(splits.sumsInFirst(100, values), Matrix(members.rightCols(200) * values)), 1e-5);

        const Eigen::ArrayXXi counts = splits.countsInFirst({rowRange(0, 120), rowRange(120, pooled - 120)});
        QVERIFY((counts.col(0).cast<float>() == members.leftCols(120).rowwise().sum().array()).all());
        QVERIFY((counts.rowwise().sum() == 100).all());
    }

    void talliesAreThePlainOnes()
    {
        const Splits splits = splitsOfAThird(99);
        const Matrix members = membersOf(splits);
        const Matrix rows = unitRows(Random(3).normalMatrix(pooled, 5));
        const auto lists = topK(rows, rows, 20).rows;
        Eigen::ArrayXXi plain = Eigen::ArrayXXi::Zero(splits.count(), 1 + 7 + 20);
        for (Index split = 0; split < splits.count(); ++split) {
            for (const auto &list : lists.rowwise())
                ++plain(split, std::lround(members(split, list.head(7)).sum() + members(split, list).sum()));
        }
        QVERIFY((splits.tally(lists, {7, 20}) == plain).all());
        VERIFY_NEAR(splits.oneSidedness(10, 30), 0, 1e-9);
        VERIFY_NEAR(logLikelihoodRatio(4, 4, 4, 8), 8 * std::log(2), 1e-9);
    }

    void nearNeighboursAreMostlyTheNearest()
    {
        Random random(4);
        const Matrix candidates = unitRows(random.normalMatrix(2 * mostExactCandidates, 10));
        const Matrix queries = unitRows(random.normalMatrix(500, 10));
        const Neighbours exact = topK(queries, candidates, 10);
        const Neighbours near = nearNeighbours(RowSource::of(queries), RowSource::of(candidates), 10);
        Index found = 0;
        for (Index query = 0; query < queries.rows(); ++query) {
            for (const std::int32_t row : exact.rows.row(query))
                found += (near.rows.row(query).array() == row).count();
            VERIFY_NEAR(near.scores(query, 9), queries.row(query).dot(candidates.row(near.rows(query, 9))), 1e-5);
        }
        QCOMPARE_GT(found, 4250);
        const MatrixView few = candidates.topRows(1000);
        QVERIFY(nearNeighbours(RowSource::of(queries), RowSource::of(few), 10).rows == topK(queries, few, 10).rows);
    }

    void equalRowsStillGetFullLists()
    {
        Matrix rows = Matrix::Zero(mostExactCandidates + 2000, 3);
        rows.col(0).setOnes();
        rows.row(9000) << 0, 1, 0;
        const RowSource source = RowSource::of(rows);
        const Neighbours near = nearNeighbours(source, source, 5);
        QVERIFY(near.rows.minCoeff() >= 0 && near.rows.maxCoeff() < rows.rows());
        QCOMPARE(near.scores.topRows(9000).minCoeff(), 1);
    }
};

QTEST_GUILESS_MAIN(TestSplits)
#include "tst_splits.moc"
