#include "core/align/stages/race.h"

#include "core/align/run.h"
#include "core/data/text.h"
#include "core/judge/held_out.h"
#include "core/judge/rivals.h"
#include "core/retrieve/precision.h"

#include <limits>
#include <numeric>

namespace alignscope::stage {
namespace {

/// The work of each branch. The shape becomes the one that they end with.
std::vector<double> branchCosts(const std::vector<Stages> &branches, Shape &shape)
{
    const Shape start = shape;
    std::vector<double> costs;
    for (const Stages &branch : branches) {
        shape = start;
        const double ofStages = totalCost(branch, shape);
        costs.push_back(ofStages + matchingCost(shape, 2 * probeRows));
    }
    return costs;
}

double costOfAll(const std::vector<Stages> &branches, Shape &shape)
{
    const std::vector<double> costs = branchCosts(branches, shape);
    return std::accumulate(costs.begin(), costs.end(), 0.0);
}

/// Where one try of a race ended.
struct Try
{
    Candidate candidate;
    Matching matching;
    double score = 0;
};

/// The leader, and then the tries that agree about as well, but make other matches than any before them.
std::vector<Candidate> contenders(const std::vector<Try> &tries)
{
    std::vector<const Try *> kept;
    for (const Try &one : tries) {
        const auto isAlike = [&](const Try *known) {
            return one.matching.shareAlsoIn(known->matching) > shareOfOneMode;
        };
        if (kept.empty()
            || (one.matching.agreement() >= 0.98 * tries.front().matching.agreement()
                && std::ranges::none_of(kept, isAlike)))
            kept.push_back(&one);
    }
    std::vector<Candidate> candidates;
    candidates.reserve(kept.size());
    for (const Try *one : kept)
        candidates.push_back(one->candidate);
    return candidates;
}

} // namespace

void Race::describe(OptionBinder &bind)
{
    bind.number(effort, {"effort", "Effort"}, {1, 1e4},
                "Try each start up to this many times, until as many other tries confirm the best. Raise it for a "
                "hard pair of sets.")
        .basic();
}

double Race::cost(Shape &shape) const
{
    return costOfAll(branches, shape) * static_cast<double>(effort);
}

void Race::run(Run &run) const
{
    // Two wrong maps share next to no matches, and two that are right in different parts well under this.
    constexpr double sameMap = 0.8;
    constexpr size_t mostTriesKept = 12;
    Shape shape = shapeOf(run.candidate);
    const std::vector<double> costs = branchCosts(branches, shape);
    const double total = std::accumulate(costs.begin(), costs.end(), 0.0) * static_cast<double>(effort);

    const Candidate start = run.candidate;
    std::vector<Try> tries; // The best first.
    Index confirmations = 0;
    double done = 0;
    // Where there is one rival there are likely more.
    const auto isSettled = [&] { return confirmations >= effort && contenders(tries).size() == 1; };
    for (Index attempt = 0; attempt < effort * std::ssize(costs) && !isSettled(); ++attempt) {
        const size_t branch = attempt % costs.size();
        run.candidate = start;
        run.beginPart(concat("Try ", attempt + 1));
        run.execute(branches[branch], done / total, (done + costs[branch]) / total);
        done += costs[branch];

        Matching matching = run.candidate.matching(2 * probeRows);
        const bool same = !tries.empty() && matching.shareAlsoIn(tries.front().matching) >= sameMap;
        confirmations += same ? 1 : 0;
        // Where the data are symmetric, several maps agree equally well, and only the pairs can choose.
        const double score =
            matching.agreement() * (1 + (start.pairs.empty() ? 0 : 0.15 * run.candidate.cosines(start.pairs).mean()));
        const auto place = std::ranges::find_if(tries, [&](const Try &known) { return score > known.score; });
        if (place == tries.begin()) {
            confirmations = same ? confirmations : 0;
            run.offerBest(run.candidate);
        }
        tries.insert(place, {run.candidate, std::move(matching), score});
        if (tries.size() > mostTriesKept)
            tries.pop_back();
    }
    std::vector<Candidate> best = contenders(tries);
    run.candidate = best.size() == 1 ? std::move(best.front()) : likeliestOf(std::move(best));
}

void Validate::describe(OptionBinder &bind)
{
    bind.number(share, {"validation", "Share set aside"}, {0.001, 0.9},
                "The share of the source rows with pairs that are set aside to validate on.")
        .basic();
    bind.toggle(refit, {"refit", "Refit on all pairs"}, "Run the best branch once more, with no pairs set aside.");
}

double Validate::cost(Shape &shape) const
{
    return costOfAll(branches, shape);
}

void Validate::run(Run &run) const
{
    Candidate start = run.candidate;
    const RowPairs all = start.pairs;
    const RowPairs outer = start.validation;
    start.validation = setAside(start.pairs, share, run.random);
    const bool refits = refit || start.validation.empty();
    const auto part = 1 / static_cast<double>(branches.size() + (refits ? 1 : 0));

    Candidate leader = start;
    size_t winner = 0;
    double best = -std::numeric_limits<double>::infinity();
    for (size_t branch = 0; branch < branches.size() && !start.validation.empty(); ++branch) {
        run.candidate = start;
        run.beginPart(concat("Choice ", branch + 1));
        run.execute(branches[branch], part * static_cast<double>(branch), part * static_cast<double>(branch + 1));
        const double score = validationScore(run.candidate);
        run.step(part * static_cast<double>(branch + 1), {}, {{"Validation", score}});
        if (score > best) {
            best = score;
            winner = branch;
            run.offerBest(leader = run.candidate);
        }
    }
    run.candidate = refits ? start : leader;
    run.candidate.pairs = all;
    run.candidate.validation = outer;
    if (refits) {
        run.beginPart(concat("Choice ", winner + 1, ", on all pairs"));
        run.execute(branches[winner], 1 - part, 1);
    }
}

} // namespace alignscope::stage
