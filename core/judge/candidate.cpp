#include "core/judge/candidate.h"

#include "core/compute/decompose.h"
#include "core/compute/rows.h"
#include "core/estimate/features.h"
#include "core/retrieve/spaces.h"

namespace alignscope {

bool WorkingSide::isCentredAndUnit() const
{
    return restoration && !restoration->empty() && restoration->front().kind == Transform::Kind::Unit;
}

void WorkingSide::expand()
{
    axes.reset();
    basis.resize(0, 0);
    compression.clear();
    working = full;
}

Candidate::Candidate(std::shared_ptr<const PreparedData> prepared)
    : data(std::move(prepared)), pairs(data->pairs), weakPairs(data->weakPairs), rejected(data->rejected)
{
    for (const Side which : bothSides) {
        const PreparedSide &from = data->sides[which];
        const EmbeddingSet &set = *from.set;
        WorkingSide &side = (*this)[which];
        side.fileWidth = set.dimensions();
        side.trainingRows = from.trainingRows;
        side.rowsInSet = {data, &from.rowsInSet};
        const bool allInOrder = std::ssize(from.rowsInSet) == set.rows() && std::ranges::is_sorted(from.rowsInSet);
        side.working = side.full = allInOrder && set.ownVectors() != nullptr
            ? std::shared_ptr<const Matrix>(from.set, set.ownVectors())
            : std::make_shared<const Matrix>(gather(set.vectors(), from.rowsInSet));
    }
    setIdentity();
}

void Candidate::setMap(Matrix matrix)
{
    Chain chain;
    chain.push_back(Transform::linear(std::move(matrix)));
    setMap(std::move(chain));
}

void Candidate::setMapInPlace(Chain forward, Chain reverse)
{
    // Beyond this, the length of a centred row says little that its direction does not.
    constexpr Index widestLifted = 64;
    const MatrixView rows = target.top(probeRows);
    Chain comparison = rows.cols() <= widestLifted ? lifting(rows) : Chain{Transform::shift(-meanRow(rows))};
    map = {followedBy(forward, comparison), comparison, Fitted::InPlace, std::move(forward), std::move(reverse)};
}

RowPairs Candidate::asWorkingRows(RowPairs prepared) const
{
    for (RowPair &pair : prepared)
        pair = {pair.source + source.firstPreparedRow, pair.target + target.firstPreparedRow};
    return prepared;
}

RowPairs Candidate::allPairs() const
{
    RowPairs all = pairs;
    all.insert(all.end(), weakPairs.begin(), weakPairs.end());
    return all;
}

BySide<Matrix> Candidate::rowsOf(const RowPairs &rowPairs) const
{
    return {gather(*source.working, sourceRows(rowPairs)), gather(*target.working, targetRows(rowPairs))};
}

Matrix Candidate::asInFile(Side side, const Indices &rows) const
{
    Indices inSet = rows;
    for (Index &row : inSet)
        row = (*(*this)[side].rowsInSet)[row];
    return gather(data->sides[side].set->vectors(), inSet);
}

Matrix Candidate::directionsOf(Side side, const Indices &rows) const
{
    return directions(gather(*(*this)[side].working, rows), side == Side::Source ? map.source : map.target);
}

bool Candidate::isWide() const
{
    return std::max(source.fileWidth, target.fileWidth) > manyDimensions;
}

bool Candidate::isOneMatrix() const
{
    return map.target.empty() && map.source.size() == 1 && map.source.front().kind == Transform::Kind::Linear;
}

Matching Candidate::matching(Index rows) const
{
    return {directions(source.top(rows), map.source), directions(target.top(rows), map.target), rejected};
}

Matching Candidate::matching(Index rows, double keep, Random &random) const
{
    if (keep >= 1)
        return matching(rows);
    const auto draw = [&](const WorkingSide &side) {
        const Index all = side.top(rows).rows();
        // Among a few rows, too many have no fair partner.
        const Index fewest = std::min<Index>(300, (all + 1) / 2);
        return random.sample(all, std::max<Index>(fewest, std::llround(keep * static_cast<double>(all))));
    };
    const Indices sources = draw(source);
    const Indices targets = draw(target);
    return {directionsOf(Side::Source, sources), directionsOf(Side::Target, targets), rejected, {sources, targets}};
}

Vector Candidate::cosines(const RowPairs &rowPairs) const
{
    return directionsOf(Side::Source, sourceRows(rowPairs))
        .cwiseProduct(directionsOf(Side::Target, targetRows(rowPairs)))
        .rowwise()
        .sum();
}

Matrix Candidate::procrustesOn(const RowPairs &rowPairs) const
{
    const BySide<Matrix> rows = rowsOf(rowPairs);
    return procrustes(rows.source, rows.target);
}

Matrix Candidate::linearMap() const
{
    if (isOneMatrix())
        return map.source.front().values;
    return procrustesOn(matching(2 * probeRows).both());
}

Mapping Candidate::mapping() const
{
    Mapping result;
    result.sourceWidth = source.fileWidth;
    result.targetWidth = target.fileWidth;
    if (map.fitted == Fitted::InPlace) {
        result.source = source.fileWidth <= fewDimensions ? map.source : map.forward;
        result.target = source.fileWidth <= fewDimensions ? map.target : Chain();
        return result;
    }
    result.source = followedBy(followedBy(source.normalisation, source.compression), map.source);
    result.target = target.normalisation;
    if (!map.target.empty())
        result.target = followedBy(followedBy(result.target, target.compression), map.target);
    else if (isCompressed())
        result.source = followedBy(std::move(result.source), {Transform::linear(transposed(target.basis))});
    if (map.fitted == Fitted::ByRegression) {
        result.source = followedBy(std::move(result.source), *target.restoration);
        result.target.clear();
    }
    return result;
}

std::optional<Chain> Candidate::trainedForward() const
{
    if (map.fitted == Fitted::InPlace)
        return map.forward;
    if (!map.target.empty() || !target.restoration)
        return std::nullopt;
    return followedBy(mapping().source, map.fitted == Fitted::ByRegression ? Chain() : *target.restoration);
}

} // namespace alignscope
