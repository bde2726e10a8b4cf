#include "core/estimate/cca.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"

namespace alignscope {
namespace {

/// The kernel is exp((cos − 1) / this). Wider couples a centre with other kinds too, and narrower freezes the start.
constexpr float couplingWidth = 0.03F;
/// All unpaired rows together weigh as much as this many pairs. More lets a wrong coupling outvote them.
constexpr double pairsWorthOfClusters = 25;
constexpr int balancingRounds = 8;
/// At 1 each centre must find partners for its whole share, so a kind that one side lacks is forced onto another. Below
/// that, a centre loses weight as its partners lie further off (unbalanced transport).
constexpr float balance = 0.85F;

Matrix whitener(const Matrix &moments, double ridge)
{
    return scaledAxes(symmetricSpectrum(moments), -0.5, ridge * static_cast<double>(moments.rows()));
}

/// The weight of each couple of centres. They sum to 1.
Matrix coupling(const BySide<Clusters> &clusters, const BySide<Matrix> &maps)
{
    const Matrix cosines = productABt(unitRows(product(clusters.source.centres, maps.source)),
                                      unitRows(product(clusters.target.centres, maps.target)));
    const Matrix kernel = ((cosines.array() - 1) / couplingWidth).max(-30).exp();
    Vector ofSource = clusters.source.shares;
    Vector ofTarget;
    for (int round = 0; round < balancingRounds; ++round) {
        ofTarget = clusters.target.shares.array() * (kernel.transpose() * ofSource).array().pow(-balance);
        ofSource = clusters.source.shares.array() * (kernel * ofTarget).array().pow(-balance);
    }
    const Matrix couples = ofSource.asDiagonal() * kernel * ofTarget.asDiagonal();
    return couples / couples.sum();
}

} // namespace

BySide<Matrix> cca(const Moments &moments, const CcaSettings &settings)
{
    const Matrix ofSource = whitener(moments.source, settings.ridge);
    const Matrix ofTarget = whitener(moments.target, settings.ridge);
    const Matrix cross = product(productAtB(ofSource, moments.cross), ofTarget);
    // Weak directions count for next to nothing, so the precision that squaring costs them does no harm.
    const Spectrum squares = symmetricSpectrum(gramOfColumns(cross), std::min(cross.rows(), cross.cols()));
    const float largest = std::max(squares.values[0], 1e-30F);
    const Eigen::ArrayXf correlations = (squares.values.array() / largest).max(1e-8F).sqrt();
    const Vector weights = correlations.pow(static_cast<float>(settings.stress));
    const Vector undone = weights.array() / (correlations * std::sqrt(largest));
    return {product(ofSource, product(cross, squares.vectors)) * undone.asDiagonal(),
            product(ofTarget, squares.vectors) * weights.asDiagonal()};
}

BySide<Matrix> cca(const MatrixView &x, const MatrixView &y, const CcaSettings &settings)
{
    if (3 * x.rows() >= 2 * std::max(x.cols(), y.cols()))
        return cca(Moments::of(x, y), settings);
    const Matrix ofX = principalAxes(x, x.rows()).vectors;
    const Matrix ofY = principalAxes(y, y.rows()).vectors;
    const BySide<Matrix> inSpan = cca(Moments::of(product(x, ofX), product(y, ofY)), settings);
    return {product(ofX, inSpan.source), product(ofY, inSpan.target)};
}

Moments coupledMoments(const BySide<Clusters> &clusters, const BySide<Matrix> &maps)
{
    const Matrix &a = clusters.source.centres;
    const Matrix &b = clusters.target.centres;
    const Matrix couples = coupling(clusters, maps);
    return {productAtB(a, product(couples, b)), productAtB(a, couples.rowwise().sum().asDiagonal() * a),
            productAtB(b, couples.colwise().sum().asDiagonal() * b)};
}

BySide<Matrix> ccaWithMmd(const MatrixView &x, const MatrixView &y, const BySide<Clusters> &clusters, Index rounds,
                          const CcaSettings &settings)
{
    const Moments ofPairs = Moments::of(x, y);
    BySide<Matrix> maps = cca(ofPairs, settings);
    for (Index round = 0; round < rounds; ++round) {
        Moments moments = ofPairs;
        moments.add(coupledMoments(clusters, maps), pairsWorthOfClusters);
        maps = cca(moments, settings);
    }
    return maps;
}

} // namespace alignscope
