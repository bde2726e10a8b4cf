#include "core/align/one_sided.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
#include "core/compute/rows.h"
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

RowPairs pairsAndMatches(const State &state, Index rows)
{
    return merged(state.pairs, state.matching(rows).mutual());
}

/// The mean length of the paired target rows, over that of the source rows.
double growthOf(const State &state, const RowPairs &pairs)
{
    BySide<double> lengths;
    for (const RowPair &pair : pairs) {
        lengths.source += meanLength(state.source.full->row(pair.source));
        lengths.target += meanLength(state.target.full->row(pair.target));
    }
    return lengths.source > 0 && lengths.target > 0 ? lengths.target / lengths.source : 1;
}

Matrix turnAtFullWidth(const State &state, const RowPairs &pairs)
{
    const Matrix &source = *state.source.full;
    const Matrix &target = *state.target.full;
    if (!state.isWide() || 2 * std::ssize(pairs) < std::min(source.cols(), target.cols()))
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

/// Between the subspaces that the state works in or, at the full width, those that the pairs span.
Factors turnBetweenSubspaces(const State &state, const RowPairs &pairs)
{
    if (state.isCompressed())
        return {state.source.basis, productABt(state.procrustesOn(pairs), state.target.basis)};
    const Matrix x = gather(*state.source.full, sourceRows(pairs));
    const Matrix y = gather(*state.target.full, targetRows(pairs));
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
    return followedBy(std::move(chain), to.restoration);
}

Factors transposedFactors(const Factors &factors)
{
    Factors back;
    for (const Matrix &factor : factors)
        back.insert(back.begin(), transposed(factor));
    return back;
}

Mapping withOneSidedMaps(const State &state, Factors turn, double growth)
{
    Mapping mapping = state.mapping();
    mapping.reverse = intoOtherSide(state.target, transposedFactors(turn), 1 / growth, state.source);
    mapping.forward = state.targetMap.empty() ? state.trainedForward()
                                              : intoOtherSide(state.source, std::move(turn), growth, state.target);
    return mapping;
}

/// Whether the pairs lie far closer under the state's map than a rotation can bring them.
bool isStretched(const State &state, const RowPairs &pairs, const Matrix &turn)
{
    if (state.isWide() || std::ssize(pairs) < 4 * std::max(turn.rows(), turn.cols()))
        return false;
    RowPairs sample;
    for (const Index place : evenlySpaced(std::ssize(pairs), 500))
        sample.push_back(pairs[place]);
    const Matrix turned = unitRows(product(gather(*state.source.full, sourceRows(sample)), turn));
    const float ofTurn =
        turned.cwiseProduct(unitRows(gather(*state.target.full, targetRows(sample)))).rowwise().sum().mean();
    return 1 - ofTurn > 3 * (1 - state.cosines(sample).mean()) + 1e-4F;
}

Chain regressionBetween(const State &state, Side from, const RowPairs &pairs)
{
    const BySide<Matrix> rows{gather(*state.source.full, sourceRows(pairs)),
                              gather(*state.target.full, targetRows(pairs))};
    return intoOtherSide(state[from], {leastSquares(rows[from], rows[other(from)], 1e-5)}, 1, state[other(from)]);
}

Mapping fittedAtFullWidth(const State &state, const RowPairs &pairs)
{
    Factors turn;
    turn.push_back(turnAtFullWidth(state, pairs));
    const bool stretched = isStretched(state, pairs, turn.front());
    Mapping mapping = withOneSidedMaps(state, std::move(turn), growthOf(state, pairs));
    if (stretched) {
        mapping.reverse = regressionBetween(state, Side::Target, pairs);
        if (!state.targetMap.empty())
            mapping.forward = regressionBetween(state, Side::Source, pairs);
    }
    return mapping;
}

Factors ownRotation(const State &state)
{
    const Matrix &turn = state.sourceMap.front().values;
    return state.isCompressed() ? Factors{state.source.basis, productABt(turn, state.target.basis)} : Factors{turn};
}

/// The linear map that is nearest to a regression, with the square roots of its singular values. Its transpose keeps a
/// query's order of the source rows better than that of either the map itself or its rotation.
Factors halfwayToRotation(const State &state)
{
    const MatrixView x = state.source.top(5 * probeRows);
    const Matrix y = directions(x, state.sourceMap);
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

} // namespace

RowPairs pairsForOneSidedMaps(const State &state)
{
    return state.fitted == Fitted::Freely ? pairsAndMatches(state, rowsToMatch(shapeOf(state))) : RowPairs();
}

Mapping completeMapping(const State &state, const RowPairs &pairs)
{
    if (state.fitted == Fitted::Freely)
        return fittedAtFullWidth(state, pairs);
    const double growth = meanLength(leading(*state.target.full, probeRows))
        / std::max(meanLength(leading(*state.source.full, probeRows)), 1e-30);
    return withOneSidedMaps(
        state, multipliedOut(state.fitted == Fitted::AsRotation ? ownRotation(state) : halfwayToRotation(state)),
        growth > 0 ? growth : 1);
}

Chain forwardFittedTo(const State &state, const RowPairs &pairs)
{
    Factors turn;
    turn.push_back(turnAtFullWidth(state, pairs));
    if (isStretched(state, pairs, turn.front()))
        return regressionBetween(state, Side::Source, pairs);
    return intoOtherSide(state.source, std::move(turn), growthOf(state, pairs), state.target);
}

double completionCost(const Shape &shape)
{
    const Index pairs = std::min(shape.pairs + rowsToMatch(shape), shape.rows);
    return matchingCost(shape, rowsToMatch(shape))
        + fittingCost(pairs, shape.fullWidth) * (shape.fullWidth > manyDimensions ? 0.65 : 1);
}

Mapping completeMappingQuickly(const State &state)
{
    if (state.fitted == Fitted::AsRotation)
        return completeMapping(state, {});
    if (!state.isWide())
        return fittedAtFullWidth(state, pairsAndMatches(state, probeRows));
    // At the full width, mapping one row takes as long as its products with thousands of others.
    const Index rows = std::max(state.source.width(), state.target.width()) > manyDimensions ? 200 : probeRows;
    RowPairs pairs = std::ssize(state.pairs) >= rows ? state.pairs : pairsAndMatches(state, rows);
    pairs.resize(std::min<size_t>(pairs.size(), rows));
    return withOneSidedMaps(state, turnBetweenSubspaces(state, pairs), growthOf(state, pairs));
}

} // namespace alignscope
