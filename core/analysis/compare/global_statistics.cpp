#include "core/analysis/compare/global_statistics.h"

#include "core/compute/decompose.h"
#include "core/compute/permutation_test.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"

namespace alignscope {
namespace {

/// More would see finer differences, at a cost that grows with their square.
constexpr Index landmarkCount = 256;
/// The principal axes that are scaled down to the narrowest of them. More would need more rows to be known well.
constexpr Index mostWhitenedAxes = 64;
constexpr Index rowsPerWhitenedAxis = 8;
constexpr Index rowsForAxes = 4000;
/// A direction with less than this share of the widest one's variance is not scaled up further: it may be rounding.
constexpr float leastVariance = 1e-5F;
/// A changed mix of kinds moves the mean along the widest axes. An axis's prior chance is this power of its variance.
/// With a lower one, more axes would count, and a shift along the first would be found less often than MMD finds it.
constexpr double axisPriorPower = 3;
/// Of the shift that is looked for along an axis, in squared standard errors: one that is just large enough to find.
constexpr double shiftVariance = 6;

/// Takes standardised rows to features in which each statistic is a difference of means.
class FeatureMap
{
public:
    explicit FeatureMap(const Matrix &some) : m_landmarks(leading(some, landmarkCount)), m_centre(meanRow(some))
    {
        const Matrix among = kernelValues(m_landmarks, m_landmarks, m_kernel);
        m_meanKernel = meanRow(among);
        m_kernelAxes = scaledAxes(symmetricSpectrum(among), -0.5, 1e-4);

        const Index axes = std::clamp<Index>(some.rows() / rowsPerWhitenedAxis, 1, mostWhitenedAxes);
        const Spectrum spectrum = principalAxes(centred(some), std::min(axes, some.cols()));
        const float floor = std::max({spectrum.values.minCoeff(), leastVariance * spectrum.values[0], 1e-20F});
        m_axes = spectrum.vectors;
        m_logPriors = axisPriorPower * spectrum.values.array().max(floor).log().cast<double>();
        m_whitenedVariance = floor;
        m_shrinkingAxes = m_axes * (1 - (floor / spectrum.values.array().max(floor)).sqrt()).matrix().asDiagonal();
    }

    Index kernelWidth() const { return m_kernelAxes.cols(); }
    Index width() const { return kernelWidth() + m_centre.size() + 3; }
    double kernelAtZero() const { return m_kernel(0); }
    /// What was taken from the kernel's features, to keep their sums small enough for floats.
    Eigen::RowVectorXd kernelOffset() const { return product(m_meanKernel, m_kernelAxes).cast<double>(); }

    /// The kernel's features and their squared length; the whitened row and its squared length; and its logarithm.
    void write(const Matrix &rows, MatrixSpan features) const
    {
        const Matrix ofKernel =
            product(kernelValues(rows, m_landmarks, m_kernel).rowwise() - m_meanKernel, m_kernelAxes);
        Matrix whitened = rows.rowwise() - m_centre;
        whitened -= productABt(product(whitened, m_axes), m_shrinkingAxes);
        const Vector squares = whitened.rowwise().squaredNorm();
        features << ofKernel, ofKernel.rowwise().squaredNorm(), whitened, squares,
            (squares.array() + 1e-20F).log().matrix();
    }

    /// From differences between the means of whitened rows, with that share of one row's variance by chance.
    Eigen::ArrayXd logBayesFactorOfAxes(const MatrixD &differences, double chanceShare) const
    {
        const Eigen::ArrayXXd squaredScores =
            product(Matrix(differences.cast<float>()), m_axes).cast<double>().array().square()
            / (chanceShare * m_whitenedVariance);
        return logSumOfExponentials((shiftVariance / (1 + shiftVariance) / 2 * squaredScores).rowwise()
                                    + m_logPriors.transpose());
    }

private:
    GaussianKernel m_kernel{{0.25, 0.5, 1}}; ///< In median distances. Neighbourhoods see what is finer.
    Matrix m_landmarks;
    RowVector m_centre;
    RowVector m_meanKernel;
    Matrix m_kernelAxes;
    Matrix m_axes;
    Eigen::ArrayXd m_logPriors;
    float m_whitenedVariance = 1;
    Matrix m_shrinkingAxes;
};

/// For each split, the unbiased estimate of the squared distance between the two sets' means. The last column has the
/// means of the features' squared lengths.
Eigen::ArrayXd squaredDistanceOfMeans(const BySide<MatrixD> &means, const BySide<double> &rows, Index first,
                                      Index width)
{
    Eigen::ArrayXd squares =
        (means.source.middleCols(first, width) - means.target.middleCols(first, width)).rowwise().squaredNorm();
    for (const Side side : bothSides)
        squares -=
            (means[side].col(first + width) - means[side].middleCols(first, width).rowwise().squaredNorm()).array()
            / (rows[side] - 1);
    return squares;
}

/// Each column is measured by what the splits do to it, so its units do not matter.
Eigen::ArrayXd largestSquaredScore(const MatrixD &differences)
{
    const Eigen::ArrayXXd squares = differences.array().square();
    const Eigen::Array<double, 1, Eigen::Dynamic> usual =
        squares.colwise().mean().max(std::numeric_limits<double>::min());
    return (squares.rowwise() / usual).rowwise().maxCoeff();
}

} // namespace

GlobalStatistics globalStatistics(const Pool &pool, const Splits &splits)
{
    const FeatureMap map(pool.standardised(rowRange(0, std::min(pool.rows(), rowsForAxes))));
    const Index rowsAtOnce = std::clamp<Index>(4'000'000 / splits.count(), 256, 4096);
    MatrixD inFirst = MatrixD::Zero(splits.count(), map.width());
    Eigen::RowVectorXd inAll = Eigen::RowVectorXd::Zero(map.width());
    for (Index start = 0; start < pool.rows(); start += rowsAtOnce) {
        Matrix features(std::min(rowsAtOnce, pool.rows() - start), map.width());
        parallelRows(features.rows(), 256, [&](Index first, Index count) {
            map.write(pool.standardised(rowRange(start + first, count)), features.middleRows(first, count));
        });
        inFirst += splits.sumsInFirst(start, features).cast<double>();
        for (Index row = 0; row < features.rows(); ++row)
            inAll += features.row(row).cast<double>();
        WorkScope::current().report(static_cast<double>(start + features.rows()) / static_cast<double>(pool.rows()));
    }
    const BySide<double> rows{static_cast<double>(splits.rowsInFirst()),
                              static_cast<double>(splits.rows() - splits.rowsInFirst())};
    const BySide<MatrixD> means{inFirst / rows.source, ((-inFirst).rowwise() + inAll) / rows.target};
    const Index kernelWidth = map.kernelWidth();
    const Index width = map.width() - kernelWidth - 3;
    const MatrixD differences = means.source - means.target;
    const MatrixD shifts = differences.middleCols(kernelWidth + 1, width);
    GlobalStatistics statistics{.mmd = squaredDistanceOfMeans(means, rows, 0, kernelWidth),
                                .shift = squaredDistanceOfMeans(means, rows, kernelWidth + 1, width),
                                .axes = map.logBayesFactorOfAxes(shifts, 1 / rows.source + 1 / rows.target),
                                .column = largestSquaredScore(shifts),
                                .spread = differences.rightCols(1).array().square()};

    // Two sets that are each one point have no spread to measure by.
    constexpr double leastSpread = 1e-4;
    double within = map.kernelAtZero();
    for (const Side side : bothSides)
        within -= (means[side].row(0).head(kernelWidth) + map.kernelOffset()).squaredNorm() / 2;
    statistics.effect = std::sqrt(std::max(statistics.mmd[0], 0.0) / std::max(within, leastSpread));
    return statistics;
}

} // namespace alignscope
