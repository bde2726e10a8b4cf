#include "core/align/auto_recipe.h"

#include "core/align/paper_methods.h"
#include "core/align/recipes.h"
#include "core/align/stages/stages.h"
#include "core/judge/candidate.h"
#include "core/judge/evidence.h"
#include "core/judge/held_out.h"
#include "core/judge/twins.h"

#include <utility>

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
    if (size.pairs > 0 || size.hasGroups)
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

Stages named(const char *name, Stages stages)
{
    stages.front().label = name;
    return stages;
}

stage::Normalise normalisation(const ProblemSize &size)
{
    return {.steps = size.traits.rigid ? stage::Normalise::Steps::Lift : stage::Normalise::Steps::UnitCentreUnit,
            .shrinksOutsized = size.traits.outsized};
}

/// Re-weighting learns its matches by heart unless they far outnumber the dimensions.
bool hasFewRows(const ProblemSize &size)
{
    return size.width > searchWidth && !size.traits.rigid && size.rows < 16 * std::min(size.width, manyDimensions);
}

Stages searchByRows(const ProblemSize &size)
{
    if (hasFewRows(size) && 10 * size.pairs >= 7 * size.rows && !size.resumed)
        return named("regression", inOrder(normalisation(size), stage::Procrustes{}, stage::Predict{}));
    Stages stages = byRows(size);
    stages.insert(stages.begin(), stageSpec(normalisation(size)));
    if (hasFewRows(size) && size.rows >= fewestRowsToJudge)
        stages.push_back(stageSpec(stage::Predict{}));
    return named("self-learning", std::move(stages));
}

/// So many pairs pick the mode, and MMD only has to improve it.
constexpr Index pairsThatPickAMode = 20;

Stages rotationByMmd(const ProblemSize &size)
{
    const bool fromPairs = size.pairs >= pairsThatPickAMode;
    Stages stages = inOrder(normalisation(size));
    if (!fromPairs)
        stages.push_back(stageSpec(stage::Resume{.from = stage::Resume::From::FirstCandidate}));
    if (size.width >= narrowWidth)
        stages.push_back(stageSpec(stage::Compress{.width = searchWidth}));
    if (fromPairs)
        stages.push_back(stageSpec(stage::Procrustes{}));
    stages.push_back(stageSpec(fromPairs ? stage::FindModes{.starts = 0} : stage::FindModes{}));
    return named("mmd-rotation", std::move(stages));
}

/// The candidates that search the distributions, beyond the first.
std::vector<Stages> furtherSearches(const ProblemSize &size)
{
    std::vector<Stages> all;
    if (size.rows < fewestRowsToJudge && !size.traits.rigid)
        return all;
    if (size.traits.grouped && !size.resumed && size.pairs < 4 * size.width) {
        Stages stages = byRows(size);
        stages.insert(stages.begin(), {stageSpec(stage::CommonKinds{}), stageSpec(normalisation(size))});
        all.push_back(named("common-kinds", std::move(stages)));
    }
    // Hamilton's recipe, in fewer and smaller steps. It can stretch the source, which a search over rotations cannot.
    if (size.pairs >= std::max<Index>(size.traits.rigid ? size.width + 1 : 8, size.width / 3)
        && size.pairs < 10 * size.width && size.width <= annealingWidth) {
        stage::Match match = mmdNetMatch();
        match.steps = 600;
        match.channels = {channelSpec(channel::Paired{}), channelSpec(channel::Mmd{.batch = 384})};
        stage::Normalise centring = normalisation(size);
        centring.steps = size.traits.rigid ? centring.steps : stage::Normalise::Steps::Centre;
        all.push_back(named("mmd-linear",
                            inOrder(centring, stage::LeastSquares{.ridge = 0.1}, match,
                                    Refine{.rounds = 8, .rows = 4000, .fit = Fit::Reweighted})));
    }
    if (size.traits.grouped && size.pairs < pairsThatPickAMode)
        all.push_back(rotationByMmd(size));
    return all;
}

/// The closed forms on the pairs. Of each, the likeliest ridge comes first, and another must be clearly better.
std::vector<Stages> closedForms(const ProblemSize &size)
{
    using Of = stage::Components::Of;
    // Beyond this, the unpaired rows add nothing to the pairs.
    const bool withMmd = size.pairs < 300 && size.rows >= fewestRowsToJudge;
    const Index ofKernel = size.pairs >= 1000 ? 256 : 128;
    std::vector<Stages> all;
    const auto addCca = [&](Of of, const char *nameWithMmd, const char *name) {
        const stage::Components components{of, of == Of::Kernel ? ofKernel : 300, withMmd ? stage::clustersForMmd : 0};
        for (const Index rounds : {5, 0}) {
            for (const double ridge : {0.2, 0.04, 1.0}) {
                if (rounds == 0 || withMmd)
                    all.push_back(
                        named(rounds > 0 ? nameWithMmd : name, inOrder(components, stage::Cca{ridge, rounds})));
            }
        }
    };
    if (size.width <= annealingWidth)
        all.push_back(
            named("rotation",
                  inOrder(stage::Normalise{stage::Normalise::Steps::Lift}, stage::Procrustes{.translates = true})));
    if (size.traits.grouped && size.pairs >= pairsThatPickAMode && size.rows >= fewestRowsToJudge)
        all.push_back(rotationByMmd(size));
    if (size.pairs >= std::max(fewestPairsToExplain, 2 * size.width))
        all.push_back(named("ridge", inOrder(normalisation(size), stage::LeastSquares{.ridge = 0.1})));
    addCca(Of::Columns, "cca-mmd", "cca");
    addCca(Of::Standardised, "standardised-cca-mmd", "standardised-cca");
    addCca(Of::Kernel, "kernel-cca-mmd", "kernel-cca");
    for (const double ridge : {0.1, 0.003})
        all.push_back(
            named("kernel-ridge",
                  inOrder(stage::Components{Of::KernelOfSource, ofKernel}, stage::LeastSquares{.ridge = ridge})));
    return all;
}

std::vector<Stages> mapsInPlace(const ProblemSize &size)
{
    const bool byPairs = size.pairs >= fewestPairsToJudge;
    std::vector all{
        named("nothing", inOrder(stage::Identity{})),
        named("shift", byPairs ? inOrder(stage::ResidualRidge{}) : inOrder(stage::Displace{.cells = 0, .steps = 8}))};
    for (const double ridge : {10.0, 1.0, 0.1, 0.01, 1e-4}) {
        if (byPairs)
            all.push_back(named("residual-ridge", inOrder(stage::ResidualRidge{ridge})));
    }
    all.push_back(named("field", inOrder(stage::Displace{})));
    return all;
}

} // namespace

Stages autoStages(const ProblemSize &size)
{
    using Features = Traits::Features;
    const Features features = size.traits.features;
    // Pairs that look random may still follow a bend that the closed forms find, but they would mislead the searches.
    const bool suspect = size.traits.pairs == Traits::Pairs::Random;
    ProblemSize trusted = size;
    trusted.pairs = suspect ? 0 : size.pairs;

    stage::Choose choice;
    const auto add = [&](std::vector<Stages> more, bool withoutPairs) {
        for (Stages &stages : more) {
            if (withoutPairs) {
                StageSpec first = stageSpec(stage::WithoutPairs{}, std::exchange(stages.front().label, {}));
                stages.insert(stages.begin(), std::move(first));
            }
            choice.branches.push_back(std::move(stages));
        }
    };
    if (features >= Features::Likely)
        add(mapsInPlace(trusted), suspect);
    if (features != Features::Same)
        add({searchByRows(trusted)}, suspect);
    if (features < Features::Likely) {
        if (size.pairs >= fewestPairsToJudge || size.hasGroups)
            add(closedForms(size), false);
        add(furtherSearches(trusted), suspect);
    }
    if (features == Features::Possible)
        add(mapsInPlace(trusted), suspect);
    return choice.branches.size() == 1 ? choice.branches.front() : inOrder(choice);
}

OptionValues autoRunOptions(const ProblemSize &size)
{
    return optionValuesOf(
        RowSelection{.order = size.traits.tokens ? RowSelection::Order::WordsFirst : RowSelection::Order::Detect});
}

} // namespace alignscope
