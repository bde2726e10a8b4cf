#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/data/random.h"
#include "tests/support/support.h"

using namespace alignscope;
using namespace alignscope::test;

class TestProducts : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void productsMatchEigens()
    {
        Random random(1);
        const Matrix a = random.normalMatrix(700, 33);
        const Matrix b = random.normalMatrix(700, 20);
        const Matrix c = random.normalMatrix(33, 20);
        VERIFY_BELOW(relativeError(product(a, c), Matrix(a * c)), 1e-5);
        VERIFY_BELOW(relativeError(productABt(b, c), Matrix(b * c.transpose())), 1e-5);
        VERIFY_BELOW(relativeError(productAtB(a.leftCols(7), b), Matrix(a.leftCols(7).transpose() * b)), 1e-5);
    }

    void theNearestOrthogonalMapIsThatOfTheSvd()
    {
        Random random(2);
        for (const auto &[rows, columns] : {std::pair{1, 1}, {40, 40}, {30, 50}, {50, 30}}) {
            for (const float size : {1e-20F, 1.0F, 1e20F}) {
                const Matrix matrix = size * random.normalMatrix(rows, columns);
                const Svd parts = svd(matrix);
                VERIFY_BELOW(relativeError(nearestOrthogonal(matrix), productABt(parts.u, parts.v)), 1e-3);
            }
        }
    }

    void singularInputStillGivesAnOrthogonalMap()
    {
        Random random(3);
        const Matrix few = random.normalMatrix(3, 20);
        for (const Matrix &matrix : {productAtB(few, few), Matrix(Matrix::Zero(20, 20))}) {
            const Matrix turn = nearestOrthogonal(matrix);
            VERIFY_BELOW(relativeError(productAtB(turn, turn), Matrix(Matrix::Identity(20, 20))), 1e-4);
        }
        VERIFY_REFUSED(nearestOrthogonal(Matrix::Constant(2, 2, NAN)), "overflowed");
    }

    void leastSquaresFitsManyPairsAndFew()
    {
        Random random(4);
        const Matrix truth = random.normalMatrix(10, 6);
        const Matrix x = random.normalMatrix(80, 10);
        VERIFY_BELOW(relativeError(leastSquares(x, product(x, truth)), truth), 1e-4);
        const Matrix few = x.topRows(4);
        const Matrix y = product(few, truth);
        VERIFY_BELOW(relativeError(product(few, leastSquares(few, y)), y), 1e-4);
        // With a ridge, the error's gradient balances the penalty's.
        const Matrix ridged = leastSquares(few, y, 0.5);
        VERIFY_BELOW(
            relativeError(productAtB(few, y - product(few, ridged)), Matrix(0.5F * few.squaredNorm() / 10 * ridged)),
            1e-4);
    }
};

QTEST_APPLESS_MAIN(TestProducts)
#include "tst_products.moc"
