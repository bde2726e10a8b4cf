#include "core/align/stages/resume.h"

#include "core/align/run.h"
#include "core/compute/decompose.h"
#include "core/compute/rows.h"
#include "core/data/error.h"

#include <algorithm>

namespace alignscope::stage {
namespace {

/// What is left of `chain` after the side's normalisation. If it began otherwise, the nearest linear map.
Chain remainder(const WorkingSide &side, const Chain &chain)
{
    const Chain &done = side.normalisation;
    if (chain.size() >= done.size() && std::equal(done.begin(), done.end(), chain.begin()))
        return {chain.begin() + std::ssize(done), chain.end()};
    return {Transform::linear(
        leastSquares(*side.full, transformed(gather(side.set->vectors(), *side.rowsInSet), chain), 1e-4))};
}

} // namespace

double Resume::cost(Shape &shape) const
{
    return static_cast<double>(100 * shape.fullWidth * shape.fullWidth);
}

void Resume::run(Run &run) const
{
    State &state = run.state;
    if (!state.start)
        throw Error("the stage resume needs a map to go on from: give one with --from");
    state.source.expand();
    state.target.expand();
    state.setMap(remainder(state.source, state.start->source), remainder(state.target, state.start->target));
}

} // namespace alignscope::stage
