#include "core/align/one_sided.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
#include "core/estimate/regression.h"
#include "core/judge/held_out.h"
#include "core/retrieve/spaces.h"

namespace alignscope {
namespace {

/// Matching wide rows is costly, so there the matches only top up the user's pairs.
Index rowsToMatch(const Shape &shape)
{
    constexpr Index enough = 5 * probeRows;
    return shape.fullWidth > manyDimensions ? std::max(probeRows, enough - shape.pairs) : enough;
}

/// Matrices whose product takes the source's normalised rows to the target's, and keeps their lengths.
using Factors = std::vector<Matrix>;

RowPairs pairsAndMatches(const Candidate &candidate, Index rows)
{
    return merged(candidate.pairs, candidate.matching(rows).mutual());
}

/// The mean length of the paired target rows, over that of the source rows.
double growthOf(const Candidate &candidate, const RowPairs &pairs)
{
    BySide<double> lengths;
    for (const RowPair &pair : pairs) {
        lengths.source += meanLength(candidate.source.full->row(pair.source));
        lengths.target += meanLength(candidate.target.full->row(pair.target));
    }
    return lengths.source > 0 && lengths.target > 0 ? lengths.target / lengths.source : 1;
}

Matrix turnAtFullWidth(const Candidate &candidate, const RowPairs &pairs)
{
    const Matrix &source = *candidate.source.full;
    const Matrix &target = *candidate.target.full;
    if (!candidate.isWide() || 2 * std::ssize(pairs) < std::min(source.cols(), target.cols()))
        return procrustes(gather(source, sourceRows(pairs)), gather(target, targetRows(pairs)));
    // In parts, as copies of all paired rows would be as large as the data.
    constexpr Index partRows = 2560;
    Matrix cross = Matrix::Zero(source.cols(), target.cols());
    for (Index first = 0; first < std::ssize(pairs); first += partRows) {
        const RowPairs part(pairs.begin() + first, pairs.begin() + std::min(first + partRows, std::ssize(pairs)));
        cross += productAtB(gather(source, sourceRows(part)), gather(target, targetRows(part)));
    }
    return nearestOrthogonal(std::move(cross), WeakDirections::Shrink);
}

/// Between the subspaces that the candidate works in or, at the full width, those that the pairs span.
Factors turnBetweenSubspaces(const Candidate &candidate, const RowPairs &pairs)
{
    if (candidate.isCompressed())
        return {candidate.source.basis, productABt(candidate.procrustesOn(pairs), candidate.target.basis)};
    const Matrix x = gather(*candidate.source.full, sourceRows(pairs));
    const Matrix y = gather(*candidate.target.full, targetRows(pairs));
    const Matrix ofX = principalAxes(x, x.rows()).vectors;
    const Matrix ofY = principalAxes(y, y.rows()).vectors;
    return {ofX, productABt(procrustes(product(x, ofX), product(y, ofY)), ofY)};
}

Chain intoOtherSide(const WorkingSide &from, Factors factors, double growth, const WorkingSide &to)
{
    factors.back() *= static_cast<float>(growth);
    Chain chain = from.normalisation;
    for (Matrix &factor : factors)
        chain.push_back(Transform::linear(std::move(factor)));
    return followedBy(std::move(chain), *to.restoration);
}

Factors transposedFactors(const Factors &factors)
{
    Factors back;
    for (const Matrix &factor : factors)
        back.insert(back.begin(), transposed(factor));
    return back;
}

Mapping withOneSidedMaps(const Candidate &candidate, Factors turn, double growth)
{
    Mapping mapping = candidate.mapping();
    mapping.reverse = intoOtherSide(candidate.target, transposedFactors(turn), 1 / growth, candidate.source);
    std::optional<Chain> trained = candidate.trainedForward();
    mapping.forward =
        trained ? std::move(*trained) : intoOtherSide(candidate.source, std::move(turn), growth, candidate.target);
    return mapping;
}

/// Whether the pairs lie far closer under the candidate's map than a rotation can bring them.
bool isStretched(const Candidate &candidate, const RowPairs &pairs, const Matrix &turn)
{
    if (candidate.isWide() || std::ssize(pairs) < 4 * std::max(turn.rows(), turn.cols()))
        return false;
    RowPairs sample;
    for (const Index place : evenlySpaced(std::ssize(pairs), 500))
        sample.push_back(pairs[place]);
    const Matrix turned = unitRows(product(gather(*candidate.source.full, sourceRows(sample)), turn));
    const float ofTurn =
        turned.cwiseProduct(unitRows(gather(*candidate.target.full, targetRows(sample)))).rowwise().sum().mean();
    return 1 - ofTurn > 3 * (1 - candidate.cosines(sample).mean()) + 1e-4F;
}

Chain regressionBetween(const Candidate &candidate, Side from, const RowPairs &pairs)
{
    const BySide<Matrix> rows{gather(*candidate.source.full, sourceRows(pairs)),
                              gather(*candidate.target.full, targetRows(pairs))};
    return intoOtherSide(candidate[from], {leastSquares(rows[from], rows[other(from)], 1e-5)}, 1,
                         candidate[other(from)]);
}

Mapping fittedAtFullWidth(const Candidate &candidate, const RowPairs &pairs)
{
    Factors turn;
    turn.push_back(turnAtFullWidth(candidate, pairs));
    const bool stretched = isStretched(candidate, pairs, turn.front());
    Mapping mapping = withOneSidedMaps(candidate, std::move(turn), growthOf(candidate, pairs));
    if (stretched) {
        mapping.reverse = regressionBetween(candidate, Side::Target, pairs);
        if (!candidate.map.target.empty())
            mapping.forward = regressionBetween(candidate, Side::Source, pairs);
    }
    return mapping;
}

Factors ownRotation(const Candidate &candidate)
{
    const Matrix &turn = candidate.map.source.front().values;
    return candidate.isCompressed() ? Factors{candidate.source.basis, productABt(turn, candidate.target.basis)}
                                    : Factors{turn};
}

/// The linear map that is nearest to a regression, with the square roots of its singular values. Its transpose keeps a
/// query's order of the source rows better than that of either the map itself or its rotation.
Factors halfwayToRotation(const Candidate &candidate)
{
    const MatrixView x = candidate.source.top(5 * probeRows);
    const Matrix y = directions(x, candidate.map.source);
    const Index count = std::min(manyDimensions, x.rows());
    const Matrix ofX = principalAxes(x, std::min(count, x.cols()), 1).vectors;
    const Matrix ofY = principalAxes(y, std::min(count, y.cols()), 1).vectors;
    const Svd parts = svd(leastSquares(product(x, ofX), product(y, ofY), 0.1));
    return {product(ofX, parts.u) * parts.values.cwiseSqrt().asDiagonal(), transposed(product(ofY, parts.v))};
}

/// Linear steps that follow each other are one matrix, where that is no larger.
Factors multipliedOut(Factors factors)
{
    if (factors.size() == 2 && factors[0].rows() * factors[1].cols() <= factors[0].size() + factors[1].size())
        return {product(factors[0], factors[1])};
    return factors;
}

/// No rotation about the sides' own centres stands for these maps.
bool needsRegression(const Candidate &candidate)
{
    return candidate.map.fitted == Fitted::WithTranslation || !candidate.source.restoration
        || !candidate.target.restoration;
}

/// Few pairs would leave most directions open, so the map's own matches fill in.
RowPairs pairsForRegression(const Candidate &candidate)
{
    RowPairs pairs =
        std::ssize(candidate.pairs) >= fewestPairsToExplain ? candidate.pairs : pairsAndMatches(candidate, probeRows);
    pairs.resize(std::min<size_t>(pairs.size(), 5 * probeRows));
    return pairs;
}

Chain regressionFrom(Side side, const Candidate &candidate, const RowPairs &pairs)
{
    const BySide<Indices> rows{sourceRows(pairs), targetRows(pairs)};
    return followedBy(
        candidate[side].normalisation,
        ridgeRegression(gather(*candidate[side].full, rows[side]), candidate.asInFile(other(side), rows[other(side)])));
}

} // namespace

Chain forwardMap(const Candidate &candidate)
{
    if (std::optional<Chain> trained = candidate.trainedForward())
        return std::move(*trained);
    return needsRegression(candidate) ? regressionFrom(Side::Source, candidate, pairsForRegression(candidate))
                                      : completeMapping(candidate).forward;
}

Mapping completeMapping(const Candidate &candidate)
{
    if (candidate.map.fitted == Fitted::InPlace || needsRegression(candidate)) {
        Mapping mapping = candidate.mapping();
        mapping.forward = forwardMap(candidate);
        mapping.reverse = candidate.map.fitted == Fitted::InPlace
            ? candidate.map.reverse
            : regressionFrom(Side::Target, candidate, pairsForRegression(candidate));
        return mapping;
    }
    if (candidate.map.fitted == Fitted::Freely)
        return fittedAtFullWidth(candidate, pairsAndMatches(candidate, rowsToMatch(shapeOf(candidate))));
    const double growth = meanLength(leading(*candidate.target.full, probeRows))
        / std::max(meanLength(leading(*candidate.source.full, probeRows)), 1e-30);
    return withOneSidedMaps(candidate,
                            multipliedOut(candidate.map.fitted == Fitted::AsRotation ? ownRotation(candidate)
                                                                                     : halfwayToRotation(candidate)),
                            growth > 0 ? growth : 1);
}

double completionCost(const Shape &shape)
{
    const Index pairs = std::min(shape.pairs + rowsToMatch(shape), shape.rows);
    return matchingCost(shape, rowsToMatch(shape))
        + fittingCost(pairs, shape.fullWidth) * (shape.fullWidth > manyDimensions ? 0.65 : 1);
}

Mapping completeMappingQuickly(const Candidate &candidate)
{
    if (candidate.map.fitted == Fitted::AsRotation || candidate.map.fitted == Fitted::InPlace
        || needsRegression(candidate))
        return completeMapping(candidate);
    if (!candidate.isWide())
        return fittedAtFullWidth(candidate, pairsAndMatches(candidate, probeRows));
    // At the full width, mapping one row takes as long as its products with thousands of others.
    const Index rows = std::max(candidate.source.width(), candidate.target.width()) > manyDimensions ? 200 : probeRows;
    RowPairs pairs = std::ssize(candidate.pairs) >= rows ? candidate.pairs : pairsAndMatches(candidate, rows);
    pairs.resize(std::min<size_t>(pairs.size(), rows));
    return withOneSidedMaps(candidate, turnBetweenSubspaces(candidate, pairs), growthOf(candidate, pairs));
}

} // namespace alignscope
