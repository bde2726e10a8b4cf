#include "core/align/stages/resume.h"

#include "core/align/run.h"
#include "core/compute/decompose.h"
#include "core/compute/rows.h"
#include "core/data/error.h"

#include <algorithm>

namespace alignscope::stage {
namespace {

/// What is left of `chain` after the side's normalisation. If it began otherwise, the nearest linear map.
Chain remainder(const Candidate &candidate, Side which, const Chain &chain)
{
    const WorkingSide &side = candidate[which];
    const Chain &done = side.normalisation;
    if (chain.size() >= done.size() && std::equal(done.begin(), done.end(), chain.begin()))
        return {chain.begin() + std::ssize(done), chain.end()};
    return {Transform::linear(leastSquares(
        *side.full, transformed(gather(candidate.data->sides[which].set->vectors(), *side.rowsInSet), chain), 1e-4))};
}

} // namespace

void Resume::describe(OptionBinder &bind)
{
    bind.choice(from, {"resume-from", "Go on from"}, {"given", "first-candidate"},
                "The map that was given or, within choose, the one that its first candidate found.");
}

double Resume::cost(Shape &shape) const
{
    return static_cast<double>(100 * shape.fullWidth * shape.fullWidth);
}

void Resume::run(Run &run) const
{
    Candidate &candidate = run.candidate;
    const MappingPtr start = from == From::Given ? candidate.data->start : run.firstCandidate;
    if (!start)
        throw Error("the stage resume needs a map to go on from: give one with --from");
    candidate.source.expand();
    candidate.target.expand();
    candidate.setMap(remainder(candidate, Side::Source, start->source),
                     remainder(candidate, Side::Target, start->target));
}

} // namespace alignscope::stage
