#include "core/compute/decompose.h"
#include "core/compute/householder.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/triangular.h"
#include "core/data/random.h"
#include "tests/support/support.h"

#include <Eigen/Eigenvalues>

using namespace alignscope;
using namespace alignscope::test;

namespace {

/// Eigen's eigenvalues in float64, largest first: the plain twin of all decompositions here.
Eigen::VectorXd plainEigenvalues(const MatrixD &symmetric)
{
    return Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(symmetric, Eigen::EigenvaluesOnly).eigenvalues().reverse();
}

/// They are the largest eigenvalues of [0 A; Aᵀ 0].
Eigen::VectorXd plainSingularValues(const Matrix &matrix)
{
    MatrixD both = MatrixD::Zero(matrix.rows() + matrix.cols(), matrix.rows() + matrix.cols());
    both.bottomLeftCorner(matrix.rows(), matrix.cols()) = matrix.cast<double>();
    return plainEigenvalues(both).head(std::min(matrix.rows(), matrix.cols()));
}

double orthogonalityError(const Matrix &matrix)
{
    const Matrix gram = matrix.rows() < matrix.cols() ? gramOfRows(matrix) : gramOfColumns(matrix);
    return (gram - Matrix::Identity(gram.rows(), gram.rows())).cwiseAbs().maxCoeff();
}

/// With singular values that fall by equal factors from 1 to `smallest`, and are 0 beyond `rank`.
Matrix withSpectrum(Index rows, Index columns, Index rank, double smallest, Random &random)
{
    Matrix left = RowBasis(random.normalMatrix(rank, rows)).basis(rank);
    for (Index i = 1; i < rank; ++i)
        left.row(i) *= static_cast<float>(std::pow(smallest, static_cast<double>(i) / static_cast<double>(rank - 1)));
    return productAtB(left, RowBasis(random.normalMatrix(rank, columns)).basis(rank));
}

/// Well and badly conditioned, singular, and with exact zeros and repeats.
std::vector<Matrix> awkwardMatrices(Index rows, Index columns)
{
    Random random(rows);
    const Index size = std::min(rows, columns);
    Matrix withZeros = random.normalMatrix(rows, columns);
    withZeros.row(0).setZero();
    withZeros.col(columns - 1).setZero();
    return {random.normalMatrix(rows, columns),
            1e-15F * random.normalMatrix(rows, columns),
            1e15F * random.normalMatrix(rows, columns),
            withSpectrum(rows, columns, size, 1e-3, random),
            withSpectrum(rows, columns, size, 1e-9, random),
            withSpectrum(rows, columns, (size + 2) / 3, 0.1, random),
            Matrix::Ones(rows, columns),
            Matrix::Identity(rows, columns),
            Matrix::Zero(rows, columns),
            withZeros};
}

} // namespace

class TestDecompose : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void eigenvaluesAreEigens()
    {
        forEachInstructionSet([] {
            for (const Index size : {1, 2, 7, 70}) {
                for (const Matrix &any : awkwardMatrices(size, size)) {
                    for (const Matrix &matrix : {Matrix(any + any.transpose()), gramOfRows(any)}) {
                        const Spectrum spectrum = symmetricSpectrum(matrix);
                        const Eigen::VectorXd plain = plainEigenvalues(matrix.cast<double>());
                        const double scale = plain.cwiseAbs().maxCoeff();
                        QCOMPARE_LE((spectrum.values.cast<double>() - plain).cwiseAbs().maxCoeff(), 1e-7 * scale);
                        VERIFY_BELOW(orthogonalityError(spectrum.vectors), 1e-5);
                        const Matrix rebuilt =
                            productABt(spectrum.vectors * spectrum.values.asDiagonal(), spectrum.vectors);
                        QCOMPARE_LE(static_cast<double>((rebuilt - matrix).cwiseAbs().maxCoeff()), 1e-5 * scale);
                    }
                }
            }
        });
    }

    void theSvdAndThePolarFactorAgreeWithEigen()
    {
        for (const auto &[rows, columns] : {std::pair{1, 1}, {2, 2}, {70, 70}, {30, 50}, {50, 30}}) {
            for (const Matrix &matrix : awkwardMatrices(rows, columns)) {
                const Eigen::VectorXd plain = plainSingularValues(matrix);
                const Svd parts = svd(matrix);
                QCOMPARE_LE((parts.values.cast<double>() - plain).cwiseAbs().maxCoeff(), 1e-4 * plain[0]);
                const Matrix rebuilt = productABt(parts.u * parts.values.asDiagonal(), parts.v);
                QCOMPARE_LE(static_cast<double>((rebuilt - matrix).cwiseAbs().maxCoeff()), 1e-4 * plain[0]);
                VERIFY_BELOW(std::max(orthogonalityError(parts.u), orthogonalityError(parts.v)), 1e-4);
                // No orthogonal Q has a larger ⟨Q, A⟩ than the sum of the singular values.
                const Matrix turn = nearestOrthogonal(matrix);
                VERIFY_BELOW(orthogonalityError(turn), 1e-4);
                VERIFY_NEAR(turn.cwiseProduct(matrix).cast<double>().sum(), plain.sum(), 1e-4 * plain.sum());
            }
        }
        VERIFY_REFUSED(nearestOrthogonal(Matrix::Constant(2, 2, NAN)), "overflowed");
        VERIFY_REFUSED(symmetricSpectrum(Matrix::Constant(2, 2, INFINITY)), "overflowed");
    }

    void weakDirectionsMayShrink()
    {
        Random random(1);
        const Matrix matrix = withSpectrum(90, 80, 60, 1e-3, random);
        const Eigen::VectorXd values = plainSingularValues(nearestOrthogonal(matrix, WeakDirections::Shrink));
        VERIFY_BELOW((values.head(60).array() - 1).abs().maxCoeff(), 0.01);
        VERIFY_BELOW(values.tail(20).maxCoeff(), 0.01);
    }

    void procrustesOnFewRowsIsOrthogonalAndFitsThem()
    {
        Random random(2);
        for (const auto &[from, to] : {std::pair{130, 130}, {100, 130}}) {
            Matrix x = random.normalMatrix(60, from);
            x.row(7) = x.row(3);
            const Matrix y = product(x, nearestOrthogonal(random.normalMatrix(from, to)));
            VERIFY_BELOW(relativeError(product(x, procrustes(x, y)), y), 1e-4);
            VERIFY_BELOW(relativeError(product(y, procrustes(y, x)), x), 1e-4);
            VERIFY_BELOW(std::max(orthogonalityError(procrustes(x, y)), orthogonalityError(procrustes(y, x))), 1e-4);
        }
    }

    void leadingAxesAreEigensWhicheverWayTheyAreFound()
    {
        Random random(3);
        // The exact method; in the rows' span, also with more axes than rows; and by iteration, both ways.
        for (const auto &[rows, columns, count, passes] :
             {std::array{200, 40, 9, 4}, {30, 200, 9, 4}, {6, 200, 9, 4}, {600, 530, 9, 4}, {600, 530, 9, 1}}) {
            const Matrix data = withSpectrum(rows, columns, std::min(rows, columns), rows > 200 ? 1e-12 : 0.1, random);
            const Matrix covariance = gramOfColumns(data) / rows;
            const Spectrum axes = principalAxes(data, count, passes);
            VERIFY_BELOW(relativeError(axes.values, plainEigenvalues(covariance.cast<double>()).head(count)), 1e-4);
            VERIFY_BELOW(relativeError(product(covariance, axes.vectors), axes.vectors * axes.values.asDiagonal()),
                         1e-3);
            VERIFY_BELOW(orthogonalityError(axes.vectors), 1e-5);
        }
        VERIFY_BELOW(orthogonalityError(principalAxes(Matrix::Zero(600, 530), 9).vectors), 1e-5);
    }

    void systemsAreSolved()
    {
        Random random(4);
        const Matrix square = withSpectrum(300, 300, 300, 1e-2, random);
        const Matrix wanted = random.normalMatrix(300, 140);
        VERIFY_BELOW(relativeError(product(inverse(square), product(square, wanted)), wanted), 1e-3);
        QVERIFY(!inverse(Matrix::Zero(3, 3)).allFinite());
        const Matrix positive = gramOfRows(square);
        VERIFY_BELOW(relativeError(solvePositive(positive, product(positive, wanted)), wanted), 1e-2);
        VERIFY_REFUSED(solvePositive(-positive, wanted), "singular");
    }

    void threadsChangeNoBitAndAStopIsHeard()
    {
        Random random(5);
        const Matrix matrix = random.normalMatrix(600, 530);
        const Svd alone = svd(matrix);
        const OnThreads three(3);
        const Svd shared = svd(matrix);
        QVERIFY(alone.u == shared.u && alone.values == shared.values && alone.v == shared.v);

        std::stop_source stop;
        WorkScope scope(stop.get_token());
        int checkpoints = 0;
        scope.onCheckpoint([&] {
            if (++checkpoints == 100)
                stop.request_stop();
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, symmetricSpectrum(gramOfColumns(matrix)));
    }
};

QTEST_APPLESS_MAIN(TestDecompose)
#include "tst_decompose.moc"
