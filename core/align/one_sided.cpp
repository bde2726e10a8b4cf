#include "core/align/one_sided.h"

#include "core/compute/decompose.h"
#include "core/compute/rows.h"

namespace alignscope {
namespace {

Chain intoOtherSide(const WorkingSide &from, Matrix map, const WorkingSide &to)
{
    return followedBy(followedBy(from.normalisation, {Transform::linear(std::move(map))}), to.restoration);
}

} // namespace

Mapping completeMapping(const State &state, Index rows)
{
    Mapping mapping = state.mapping();
    const RowPairs pairs = merged(state.pairs, state.matching(rows).mutual());
    const Matrix x = gather(*state.source.full, sourceRows(pairs));
    const Matrix y = gather(*state.target.full, targetRows(pairs));
    const Matrix turn = procrustes(x, y);
    const double growth = meanLength(x) > 0 && meanLength(y) > 0 ? meanLength(y) / meanLength(x) : 1;

    mapping.reverse = intoOtherSide(state.target, turn.transpose() / growth, state.source);
    mapping.forward = state.targetMap.empty() ? followedBy(mapping.source, state.target.restoration)
                                              : intoOtherSide(state.source, turn * growth, state.target);
    return mapping;
}

} // namespace alignscope
