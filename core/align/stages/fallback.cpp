#include "core/align/stages/fallback.h"

#include "core/align/judging/held_out.h"
#include "core/align/one_sided.h"
#include "core/align/run.h"
#include "core/data/text.h"
#include "core/judge/group_fit.h"

namespace alignscope::stage {
namespace {

double costFromOneStart(const std::vector<Stages> &branches, const Shape &start)
{
    double sum = 0;
    for (const Stages &branch : branches) {
        Shape shape = start;
        sum += totalCost(branch, shape);
    }
    return sum;
}

std::optional<HeldOutPairs> heldOutScores(const State &state, Random random)
{
    const RowPairs fittedPairs = pairsForOneSidedMaps(state);
    return holdOutPairs(state, completeMapping(state, fittedPairs).forward, fittedPairs, random);
}

/// Self-learning that gains something over chance, or that finds the partners of nearly all pairs that are left out,
/// may have found detail that the other map lacks.
bool staysAhead(const State &current, const State &other, Random &random)
{
    const bool hopeful = current.evidence->isHopeful();
    if (current.pairs.size() >= 20 && current.evidence->isRoomy()) {
        const Random same = random.fork();
        const std::optional<HeldOutPairs> ofCurrent = heldOutScores(current, same);
        const std::optional<HeldOutPairs> ofOther = heldOutScores(other, same);
        if (ofCurrent && ofOther)
            return (hopeful || ofCurrent->amongTen >= 0.9) && ofCurrent->loss() <= ofOther->loss();
    }
    if (!hopeful)
        return false;
    // It does if both take the groups to the same places, or if the other does not fit them either.
    return sharesBeforePartners(other, current.matching(probeRows).mutual()).mean() < 0.05
        || shapeFit(other, random).misfit() > tolerableMisfit;
}

} // namespace

double Fallback::cost(Shape &shape) const
{
    // The chance that they run: single rows seldom correspond in few dimensions, and mostly do in many.
    const double needed = shape.fullWidth <= 20 ? 1 : 0.1;
    return judgingCost(shape) + needed * costFromOneStart(branches, shape);
}

void Fallback::run(Run &run) const
{
    const auto convinces = [&] {
        run.state.evidence = weigh(run.state, run.random);
        return run.state.evidence->isConvincing();
    };
    if (convinces())
        return;
    State current = run.state;
    run.offerBest(current);
    const auto part = 1 / static_cast<double>(branches.size() + 1);
    for (size_t branch = 0; branch < branches.size(); ++branch) {
        run.state = current;
        run.state.modes = {};
        run.execute(branches[branch], part * static_cast<double>(branch + 1), part * static_cast<double>(branch + 2));
        if (convinces())
            return;
    }
    if (staysAhead(current, run.state, run.random)) {
        current.modes = run.state.modes;
        run.state = std::move(current);
    }
}

void CrossValidate::describe(OptionBinder &bind)
{
    bind.number(folds, {"folds", "Folds"}, {2, 100}, "The parts into which the pairs are divided.");
}

double CrossValidate::cost(Shape &shape) const
{
    return static_cast<double>(folds + 1) * costFromOneStart(branches, shape);
}

void CrossValidate::run(Run &run) const
{
    constexpr Index enough = 400;
    const State start = run.state;
    const Index size = blockCount(std::ssize(start.pairs), folds);
    std::vector<RowPairs> parts = foldsOf(start.pairs, std::min(folds, blockCount(enough, size)), size, run.random);
    std::erase_if(parts, [&](const RowPairs &part) { return withoutRowsOf(start.pairs, part).empty(); });
    const auto share = 1 / static_cast<double>(branches.size() * parts.size() + 1);

    double done = 0;
    size_t winner = 0;
    double bestGain = 0;
    Eigen::ArrayXf ofFirst;
    for (size_t branch = 0; branch < branches.size() && !parts.empty(); ++branch) {
        run.beginPart(concat("Choice ", branch + 1));
        Eigen::ArrayXf losses;
        for (const RowPairs &part : parts) {
            run.state = start;
            run.state.pairs = withoutRowsOf(start.pairs, part);
            run.execute(branches[branch], done, done + share);
            done += share;
            losses.conservativeResize(losses.size() + std::ssize(part));
            losses.tail(std::ssize(part)) = sharesBeforePartners(run.state, part).cwiseSqrt();
        }
        if (branch == 0)
            ofFirst = losses;
        const Eigen::ArrayXf gains = ofFirst - losses;
        const double error = std::sqrt((gains - gains.mean()).square().mean() / static_cast<double>(gains.size()));
        if (gains.mean() > std::max(bestGain, error)) {
            bestGain = gains.mean();
            winner = branch;
        }
    }
    run.state = start;
    run.beginPart(concat("Choice ", winner + 1, ", on all pairs"));
    run.execute(branches[winner], done, 1);
}

} // namespace alignscope::stage
