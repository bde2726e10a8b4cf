#include "core/align/stages/refine.h"

#include "core/align/run.h"
#include "core/compute/decompose.h"
#include "core/compute/rows.h"

#include <algorithm>

namespace alignscope::stage {
namespace {

struct Round
{
    Index rows;
    double keep;
};

Round roundOf(const Refine &refine, Index round)
{
    const double along = refine.rounds > 1 ? static_cast<double>(round) / static_cast<double>(refine.rounds - 1) : 1;
    const auto between = [](double first, double last, double place) { return first * std::pow(last / first, place); };
    const auto rows = static_cast<double>(refine.rows);
    return {std::llround(std::min(rows, between(static_cast<double>(refine.firstRows), rows, along * along))),
            between(refine.firstKeep.value_or(refine.keep), refine.keep, along)};
}

/// Without that share of the matches whose rows have the lowest cosines.
RowPairs trimmed(const Candidate &candidate, const RowPairs &matches, double share)
{
    if (share == 0 || matches.empty())
        return matches;
    const Vector cosines = candidate.cosines(matches);
    const float least = quantileOf(cosines, share);
    RowPairs kept;
    for (Index i = 0; i < cosines.size(); ++i) {
        if (cosines[i] >= least)
            kept.push_back(matches[i]);
    }
    return kept;
}

} // namespace

void Refine::describe(OptionBinder &bind)
{
    bind.number(rounds, {"rounds", "Refinement rounds"}, {0, 1e6}, "The rounds of matching and fitting.").basic();
    bind.number(firstRows, {"refine-first-rows", "Rows at first"}, {1, 1e9},
                "The rows of each side that the first round matches.");
    bind.number(rows, {"refine-rows", "Rows at last"}, {1, 1e9}, "The rows of each side that the last round matches.");
    bind.number(keep, {"keep", "Share of rows kept"}, {1e-3, 1},
                "Dropout: each round matches a random share of its rows. It is quicker, and its noise shakes the map "
                "out of shallow minima.");
    bind.number(firstKeep, {"first-keep", "Share kept at first"}, {1e-3, 1},
                "The share in the first round, from which it moves to the last one's. By default the same.");
    bind.number(memory, {"memory", "Memory"}, {0, 0.99},
                "Each fit is to a moving average of the rounds' matches, in which each earlier round's weight is "
                "multiplied by this.");
    bind.choice(matches, {"refine-on", "Matches to keep"}, {"mutual", "all"},
                "Only mutual nearest neighbours, or every row with its nearest neighbour.");
    bind.number(
        trim, {"trim", "Share of matches dropped"}, {0, 0.99},
        "Fit without this share of the matches, those with the lowest cosines. A cluster that is mapped onto the "
        "wrong one then no longer holds itself there.");
    bind.choice(fit, {"refine-fit", "Fit in each round"}, {"orthogonal", "reweighted"},
                "An orthogonal map (Procrustes), or one map for each side, re-weighted as by Artetxe et al.");
}

double Refine::cost(Shape &shape) const
{
    const double solving = decompositionCost(shape.width) * (fit == Fit::Reweighted ? 3 : 1);
    double sum = 0;
    for (Index round = 0; round < rounds; ++round) {
        const Round plan = roundOf(*this, round);
        sum += matchingCost(shape, std::llround(plan.keep * static_cast<double>(std::min(plan.rows, shape.rows))))
            + solving;
    }
    return sum;
}

void Refine::run(Run &run) const
{
    Candidate &candidate = run.candidate;
    Moments earlier;
    for (Index round = 0; round < rounds; ++round) {
        const Round plan = roundOf(*this, round);
        const Matching matching = candidate.matching(plan.rows, plan.keep, run.random);
        const RowPairs found = matches == Matches::Mutual ? matching.mutual() : matching.both();
        Moments moments = momentsOf(candidate, trimmed(candidate, found, trim), fit);
        moments.add(earlier, memory);
        if (fit == Fit::Reweighted)
            candidate.setMap(reweighted(moments));
        else
            candidate.setMap(nearestOrthogonal(moments.cross));
        earlier = std::move(moments);
        run.step(static_cast<double>(round + 1) / static_cast<double>(rounds), {},
                 round % (1 + rounds / 12) == 0 ? run.scoresToShow() : std::vector<Scalar>());
    }
}

void Finish::describe(OptionBinder &bind)
{
    bind.number(rows, {"finish-rows", "Rows to match"}, {1, 1e9}, "Match this many of the first rows of each side.");
    bind.number(
        stress, {"stress", "Power of the correlation"}, {0, 4},
        "Each direction is scaled by this power of the two sides' correlation along it. Artetxe et al. use 0.5.");
    bind.number(whitening, {"finish-whitening", "Whitening"}, {0, 1},
                "How far to even out the variances in the shared space, which makes fewer hubs. Artetxe et al. use 0.");
}

double Finish::cost(Shape &shape) const
{
    return matchingCost(shape, rows) + 3 * decompositionCost(shape.width);
}

void Finish::run(Run &run) const
{
    const RowPairs matches = run.candidate.matching(rows).mutual();
    run.candidate.setMap(reweighted(momentsOf(run.candidate, matches, Fit::Reweighted), {stress, whitening}));
}

} // namespace alignscope::stage
