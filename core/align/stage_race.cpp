#include "core/align/stage.h"

#include <numeric>

namespace alignscope {
namespace {

/// The work of each branch. The shape becomes the one that they end with.
std::vector<double> branchCosts(const StageSpec &stage, Shape &shape)
{
    const Shape start = shape;
    std::vector<double> costs;
    for (const Stages &branch : stage.branches) {
        shape = start;
        const std::vector<double> parts = stageCosts(branch, shape);
        costs.push_back(std::accumulate(parts.begin(), parts.end(), matchingCost(shape, 2 * probeRows)));
    }
    return costs;
}

void race(Run &run, const Options &options, const StageSpec &stage)
{
    Shape shape = shapeOf(run.state);
    const std::vector<double> costs = branchCosts(stage, shape);
    const Index repeats = options.integer("repeats");
    const double total = std::accumulate(costs.begin(), costs.end(), 0.0) * static_cast<double>(repeats);

    const State start = run.state;
    State leader = start;
    double leading = -std::numeric_limits<double>::infinity();
    double done = 0;
    for (Index repeat = 0; repeat < repeats; ++repeat) {
        for (size_t branch = 0; branch < costs.size(); ++branch) {
            run.state = start;
            run.execute(stage.branches[branch], done / total, (done + costs[branch]) / total);
            done += costs[branch];
            const double agreement = run.state.matching(2 * probeRows).agreement();
            if (agreement > leading) {
                leading = agreement;
                leader = run.state;
            }
            run.offerBest(leader);
            run.step(done / total, {}, {{"Agreement", agreement}});
        }
    }
    run.state = std::move(leader);
}

} // namespace

StageType raceStage()
{
    StageType type;
    type.description = {"race",
                        "Race",
                        "Runs each of its branches from the same state, and keeps the one whose map agrees best, "
                        "judged without labels. Branches should end at the same width.",
                        {OptionSpec::integer("repeats", "Tries of each branch", 1, 1, 1e4,
                                             "Run each branch this many times, with other random draws.")}};
    type.takesBranches = true;
    type.cost = [](const Options &options, const StageSpec &stage, Shape &shape) {
        const std::vector<double> costs = branchCosts(stage, shape);
        return std::accumulate(costs.begin(), costs.end(), 0.0) * static_cast<double>(options.integer("repeats"));
    };
    type.run = race;
    return type;
}

} // namespace alignscope
