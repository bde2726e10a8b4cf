#include "core/judge/candidate.h"

#include "core/compute/decompose.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/retrieve/precision.h"
#include "core/retrieve/spaces.h"

namespace alignscope {

Matrix WorkingSide::asInFile(const Indices &rows) const
{
    Indices inSet = rows;
    for (Index &row : inSet)
        row = (*rowsInSet)[row];
    return gather(set->vectors(), inSet);
}

void WorkingSide::expand()
{
    axes.reset();
    basis.resize(0, 0);
    compression.clear();
    working = full;
}

void State::setMap(Chain map, Chain ofTarget)
{
    sourceMap = std::move(map);
    targetMap = std::move(ofTarget);
    fitted = Fitted::Freely;
    evidence.reset();
    refit.clear();
}

void State::setMap(Matrix matrix)
{
    Chain map;
    map.push_back(Transform::linear(std::move(matrix)));
    setMap(std::move(map));
}

bool State::isWide() const
{
    return std::max(source.fileWidth, target.fileWidth) > manyDimensions;
}

bool State::isOneMatrix() const
{
    return targetMap.empty() && sourceMap.size() == 1 && sourceMap.front().kind == Transform::Kind::Linear;
}

Matching State::matching(Index rows) const
{
    return {directions(source.top(rows), sourceMap), directions(target.top(rows), targetMap), rejected};
}

Matching State::matching(Index rows, double keep, Random &random) const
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
    return {directions(gather(*source.working, sources), sourceMap),
            directions(gather(*target.working, targets), targetMap),
            rejected,
            {sources, targets}};
}

Vector State::cosines(const RowPairs &rowPairs) const
{
    const Matrix mapped = directions(gather(*source.working, sourceRows(rowPairs)), sourceMap);
    return mapped.cwiseProduct(directions(gather(*target.working, targetRows(rowPairs)), targetMap)).rowwise().sum();
}

double State::validationScore() const
{
    const Matrix queries = directions(gather(*source.working, sourceRows(validation)), sourceMap);
    return meanReciprocalRank(queries, directions(*target.working, targetMap), validation);
}

Matrix State::procrustesOn(const RowPairs &rowPairs) const
{
    return procrustes(gather(*source.working, sourceRows(rowPairs)), gather(*target.working, targetRows(rowPairs)));
}

Matrix State::linearMap() const
{
    if (isOneMatrix())
        return sourceMap.front().values;
    return procrustesOn(matching(2 * probeRows).both());
}

Mapping State::mapping() const
{
    Mapping result;
    result.sourceWidth = source.fileWidth;
    result.targetWidth = target.fileWidth;
    result.source = followedBy(followedBy(source.normalisation, source.compression), sourceMap);
    result.target = target.normalisation;
    if (!targetMap.empty())
        result.target = followedBy(followedBy(result.target, target.compression), targetMap);
    else if (isCompressed())
        result.source = followedBy(std::move(result.source), {Transform::linear(transposed(target.basis))});
    if (fitted == Fitted::ByRegression) {
        result.source = followedBy(std::move(result.source), target.restoration);
        result.target.clear();
    }
    return result;
}

Chain State::trainedForward() const
{
    return followedBy(mapping().source, fitted == Fitted::ByRegression ? Chain() : target.restoration);
}

} // namespace alignscope
