#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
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

    void wideProductsAreCutIntoTilesWithoutSeams()
    {
        Random random(2);
        const Matrix a = random.normalMatrix(530, 600);
        const Matrix b = random.normalMatrix(600, 520);
        const Matrix plain = a * b;
        VERIFY_BELOW(relativeError(product(a, b), plain), 1e-5);
        VERIFY_BELOW(relativeError(productABt(a, transposed(b)), plain), 1e-5);
        VERIFY_BELOW(relativeError(productAtB(transposed(a), b), plain), 1e-5);
        VERIFY_BELOW(relativeError(gramOfRows(a), product(a, transposed(a))), 1e-5);
        VERIFY_BELOW(relativeError(gramOfColumns(a), product(transposed(a), a)), 1e-5);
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
