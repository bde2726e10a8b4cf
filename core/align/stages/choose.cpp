#include "core/align/stages/choose.h"

#include "core/align/contest.h"

#include <numeric>

namespace alignscope::stage {

void Choosing::describe(OptionBinder &bind)
{
    bind.number(folds, {"folds", "Folds"}, {2, 100}, "The parts into which the pairs are divided.");
}

double Choosing::cost(Shape &shape) const
{
    const std::vector<double> costs = Contest::costs(branches, shape, folds);
    return std::accumulate(costs.begin(), costs.end(), 0.0);
}

void Choose::run(Run &run) const
{
    Contest(run, folds).among(branches, 0, 1);
}

void Fallback::run(Run &run) const
{
    Choose choice{{folds, branches}};
    choice.branches.insert(choice.branches.begin(), Stages());
    choice.run(run);
}

} // namespace alignscope::stage
