#include "core/align/auto_recipe.h"

#include "core/align/stages/stages.h"
#include "core/align/state.h"

namespace alignscope {
namespace {

using stage::Refine;
using stage::Seed;

/// Few enough principal components for a seed and for MMD to find their way, and for a round to take a millisecond.
constexpr Index searchWidth = 50;
constexpr Index annealingWidth = 160;

/// No start works on all data, and each is quick. The likeliest come first, as the race ends when two agree.
stage::Race searchFromSeveralStarts(const ProblemSize &size)
{
    // Two narrow Gaussians: wide ones see only the mean and the covariance, which tell few rotations apart.
    const stage::Match byMmd{.steps = 250,
                             .map = stage::Match::Map::Orthogonal,
                             .channels = {channelSpec(channel::Mmd{
                                 .kernel = {.decades = 0.2, .gaussians = 2}, .batch = 512, .rows = 3000})}};
    // With so few rows kept, each round is cheap and noisy enough to leave a shallow minimum.
    const auto explore = [](Index rounds) {
        return Refine{.rounds = rounds,
                      .firstRows = 3000,
                      .rows = 3000,
                      .keep = 0.25,
                      .firstKeep = 0.12,
                      .matches = Refine::Matches::All};
    };
    // All branches end alike, and with little noise, so that their agreement can be compared.
    const Refine settle{
        .rounds = 6, .firstRows = 4000, .rows = 4000, .keep = 0.7, .firstKeep = 0.5, .matches = Refine::Matches::All};

    stage::Race race;
    if (size.pairs > 0)
        race.branches.push_back(inOrder(stage::Procrustes{}, explore(150), settle));
    race.branches.push_back(inOrder(Seed{.from = Seed::From::Structure, .rows = 2000}, byMmd, explore(60), settle));
    race.branches.push_back(inOrder(Seed{.from = Seed::From::Structure, .rows = 1000}, explore(200), settle));
    race.branches.push_back(inOrder(Seed{.from = Seed::From::Clusters, .rows = 10000}, explore(200), settle));
    race.branches.push_back(inOrder(Seed{.from = Seed::From::Structure, .rows = 4000}, explore(300), settle));
    return race;
}

/// Dropout still moves the map, while the moving average over about seven rounds evens out its noise.
StageSpec annealStage(Index rounds)
{
    return stageSpec(Refine{.rounds = rounds,
                            .firstRows = 4000,
                            .rows = 4000,
                            .keep = 0.45,
                            .firstKeep = 0.35,
                            .memory = 0.85,
                            .fit = Fit::Reweighted},
                     "anneal");
}

} // namespace

Stages autoStages(const ProblemSize &size)
{
    // These rounds match all rows with all, so there are only a few.
    const StageSpec sharpen =
        stageSpec(Refine{.rounds = 3, .firstRows = 10000, .rows = 20000, .fit = Fit::Reweighted}, "sharpen");

    // So many pairs fix the map by themselves, even if some are wrong.
    const bool manyPairs = size.pairs >= 4 * size.width;

    if (size.resumed) {
        Stages stages = inOrder(stage::Normalise{}, stage::Resume{}, annealStage(15), sharpen, stage::Finish{});
        if (size.width > manyDimensions && !manyPairs)
            stages.insert(stages.begin() + 2, stageSpec(stage::Compress{.width = manyDimensions}));
        return stages;
    }

    if (manyPairs) {
        const stage::Race closedForms{
            .branches = {inOrder(stage::Procrustes{}), inOrder(stage::LeastSquares{.ridge = 0.1})}};
        return inOrder(stage::Normalise{}, stageSpec(closedForms, "search"), sharpen, stage::Finish{});
    }

    Stages stages = inOrder(stage::Normalise{}, stage::Compress{.width = searchWidth},
                            stageSpec(searchFromSeveralStarts(size), "search"));
    // Wide data have room for more clusters than the search has dimensions, and it can leave a few on the wrong
    // partner. With more components the map could fit them there for good, so the best matches settle them first.
    if (size.width > manyDimensions)
        stages.push_back(stageSpec(Refine{.rounds = 8, .firstRows = 10000, .rows = 10000, .trim = 0.4}, "untangle"));
    stages.insert(stages.end(),
                  {stageSpec(stage::Lift{.width = annealingWidth}), annealStage(60),
                   stageSpec(stage::Lift{.width = manyDimensions, .rows = 8000})});
    // Where no directions stand out, the two sides' leading components differ, and compression lost what the pairs say.
    if (size.width > searchWidth && 3 * size.pairs >= size.width) {
        const Refine check{.rounds = 4, .firstRows = 4000, .rows = 4000, .firstKeep = 1};
        stages.push_back(
            stageSpec(stage::Race{.branches = {inOrder(check), inOrder(stage::Procrustes{}, check)}}, "recheck"));
    }
    stages.insert(stages.end(), {sharpen, stageSpec(stage::Finish{})});
    return stages;
}

} // namespace alignscope
