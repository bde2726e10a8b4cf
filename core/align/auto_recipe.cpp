#include "core/align/auto_recipe.h"

#include "core/align/paper_methods.h"
#include "core/align/recipes.h"
#include "core/align/stages/stages.h"
#include "core/judge/candidate.h"
#include "core/judge/twins.h"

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
    const auto explore = [](Index rounds, Refine::Matches matches = Refine::Matches::All) {
        return Refine{
            .rounds = rounds, .firstRows = 3000, .rows = 3000, .keep = 0.25, .firstKeep = 0.12, .matches = matches};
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
    if (size.width < 20)
        return race;
    // Rows without a counterpart pull a map astray, but seldom make mutual matches.
    for (const Index rows : {1000, 2000, 1400, 700})
        race.branches.push_back(
            inOrder(Seed{.from = Seed::From::Structure, .rows = rows}, explore(250, Refine::Matches::Mutual), settle));
    // The slowest start comes last. It needs neither shared items nor clear clusters.
    if (!size.traits.grouped)
        race.branches.push_back(inOrder(Seed{.from = Seed::From::Mmd}, explore(60), settle));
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

/// The stages that match single rows.
Stages byRows(const ProblemSize &size)
{
    // These rounds match all rows with all, so there are only a few. Of a rigid cloud they must not change the shape.
    const StageSpec sharpen = stageSpec(Refine{.rounds = 3,
                                               .firstRows = 10000,
                                               .rows = 20000,
                                               .fit = size.traits.rigid ? Fit::Orthogonal : Fit::Reweighted},
                                        "sharpen");
    if (size.traits.rigid)
        return inOrder(size.resumed ? stageSpec(stage::Resume{}) : stageSpec(searchFromSeveralStarts(size), "search"),
                       sharpen);

    // So many pairs fix the map by themselves, even if some are wrong.
    const bool manyPairs = size.pairs >= 4 * size.width && size.traits.pairs == Traits::Pairs::Sound;

    if (size.resumed) {
        Stages stages = inOrder(stage::Resume{}, annealStage(15), sharpen, stage::Finish{});
        if (size.width > manyDimensions && !manyPairs)
            stages.insert(stages.begin() + 1, stageSpec(stage::Compress{.width = manyDimensions}));
        return stages;
    }

    if (manyPairs) {
        const stage::Race closedForms{
            .branches = {inOrder(stage::Procrustes{}), inOrder(stage::LeastSquares{.ridge = 0.1})}};
        return inOrder(stageSpec(closedForms, "search"), sharpen, stage::Finish{});
    }

    Stages stages = inOrder(stage::Compress{.width = searchWidth}, stageSpec(searchFromSeveralStarts(size), "search"));
    // The search can leave a few clusters on the wrong partner, where a map with a direction to spare for each of them
    // would hold them for good. So the best matches settle them first.
    if (size.width > manyDimensions || size.traits.grouped)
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

/// Hamilton's recipe, in fewer and smaller steps. It can stretch the source, which a search over rotations cannot.
Stages stretchingByMmd(Index steps)
{
    stage::Match match = mmdNetMatch();
    match.steps = steps;
    match.channels = {channelSpec(channel::Paired{}), channelSpec(channel::Mmd{.batch = 384})};
    return inOrder(stage::LeastSquares{.ridge = 0.1}, match);
}

/// What is tried if the stages above find no sign that single rows correspond. It may have no branches.
stage::Fallback otherwise(const ProblemSize &size)
{
    stage::Fallback fallback;
    if (size.rows < fewestRowsToJudge && !size.traits.rigid)
        return fallback;
    if (size.pairs >= std::max<Index>(size.traits.rigid ? size.width + 1 : 8, size.width / 3)
        && size.width <= annealingWidth) {
        Stages stages = stretchingByMmd(600);
        stages.push_back(stageSpec(Refine{.rounds = 8, .rows = 4000, .fit = Fit::Reweighted}));
        fallback.branches.push_back(std::move(stages));
    }

    Stages last;
    stage::CrossValidate choice;
    if (size.traits.grouped) {
        if (size.width >= narrowWidth)
            last.push_back(stageSpec(stage::Compress{.width = searchWidth}));
        last.push_back(stageSpec(stage::FindModes{}));
        choice.branches.push_back(inOrder(stage::FindModes{.starts = 0}));
    }
    if (size.pairs >= 20) {
        const stage::Lift lift{.width = manyDimensions, .rows = 500};
        choice.branches.push_back(inOrder(lift, stage::Procrustes{}));
        for (const double ridge : {1.0, 0.1, 0.001})
            choice.branches.push_back(inOrder(lift, stage::LeastSquares{.ridge = ridge}));
        if (size.width < narrowWidth && size.pairs < 10 * size.width)
            choice.branches.push_back(stretchingByMmd(150));
        last.push_back(stageSpec(choice));
    }
    if (!last.empty())
        fallback.branches.push_back(std::move(last));
    return fallback;
}

} // namespace

Stages autoStages(const ProblemSize &given)
{
    ProblemSize size = given;
    if (size.traits.pairs == Traits::Pairs::Random)
        size.pairs = 0;
    const stage::Normalise normalise{.steps = size.traits.rigid ? stage::Normalise::Steps::Lift
                                                                : stage::Normalise::Steps::UnitCentreUnit,
                                     .tame = size.traits.outsized};
    // Re-weighting learns its matches by heart unless they far outnumber the dimensions.
    const bool fewRows =
        size.width > searchWidth && !size.traits.rigid && size.rows < 16 * std::min(size.width, manyDimensions);
    if (fewRows && 10 * size.pairs >= 7 * size.rows && !size.resumed)
        return inOrder(normalise, stage::Procrustes{}, stage::Predict{});

    Stages stages = byRows(size);
    stages.insert(stages.begin(), stageSpec(normalise));
    if (const stage::Fallback fallback = otherwise(size); !fallback.branches.empty())
        stages.push_back(stageSpec(fallback));
    if (fewRows && size.rows >= fewestRowsToJudge)
        stages.push_back(stageSpec(stage::Predict{}));
    return stages;
}

OptionValues autoRunOptions(const ProblemSize &size)
{
    return optionValuesOf(
        RowSelection{.order = size.traits.tokens ? RowSelection::Order::WordsFirst : RowSelection::Order::Frequency,
                     .usePairs = size.traits.pairs != Traits::Pairs::Random});
}

} // namespace alignscope
