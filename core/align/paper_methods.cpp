#include "core/align/paper_methods.h"

#include "core/align/stages/stages.h"

#include <functional>

namespace alignscope {
namespace {

using Plan = std::function<Stages(const ProblemSize &)>;

Plan always(const Stages &stages)
{
    return [stages](const ProblemSize &) { return stages; };
}

using stage::Match;
using stage::Normalise;

const stage::LeastSquares ridgeStart{.ridge = 0.1};

/// The regression with the ridge that ranks the validation pairs best.
template <typename Regression>
stage::Validate bestRidge(Regression regression)
{
    stage::Validate choice{.refit = true};
    for (const double ridge : {0.1, 0.001, 0.01, 0.3, 1.0, 3.0}) {
        regression.ridge = ridge;
        choice.branches.push_back(inOrder(regression));
    }
    return choice;
}

/// The paired loss, and one more.
template <typename Unpaired>
std::vector<ChannelSpec> pairedAnd(const Unpaired &unpaired)
{
    return {channelSpec(channel::Paired{}), channelSpec(unpaired)};
}

/// Each channel, and its twin that trains the way back.
std::vector<ChannelSpec> bothWays(const std::vector<ChannelSpec> &channels)
{
    std::vector<ChannelSpec> all = channels;
    for (const ChannelSpec &spec : channels)
        all.push_back(withUse(spec, {.direction = ChannelUse::Direction::Backward}));
    return all;
}

/// mmd-net, with `change` made to its match stage.
Plan mmdNetWith(const std::function<void(Match &)> &change, const StageSpec &start = stageSpec(ridgeStart))
{
    Match match = mmdNetMatch();
    change(match);
    return always(inOrder(Normalise{}, start, match));
}

Stages validated()
{
    stage::Validate choice;
    for (const double alpha : {1e-2, 1e-3, 1e-1}) {
        for (const double factor : {1.0, 0.5, 2.0}) {
            Match match = mmdNetMatch();
            match.alpha = alpha;
            match.patience = 1000;
            match.channels = pairedAnd(channel::Mmd{.scaleFactor = factor, .batch = 400});
            choice.branches.push_back(inOrder(ridgeStart, match));
        }
    }
    return inOrder(Normalise{}, choice);
}

/// A network learns beside the map, so there are more steps, and the pairs weigh more.
Plan withCritic(bool alsoGan)
{
    return mmdNetWith([alsoGan](Match &match) {
        match.steps = 6000;
        match.alpha = 0.1;
        match.rateFactor = alsoGan ? 0.3 : 0.1;
        match.channels = pairedAnd(channel::Critic{});
        if (alsoGan)
            match.channels.push_back(channelSpec(channel::Adversarial{}, {.weight = 0.1}));
    });
}

Stages hamilton2018()
{
    return inOrder(Normalise{Normalise::Steps::None}, stage::LeastSquares{},
                   Match{.alpha = 1e-5,
                         .optimiser = Optimiser::Kind::RmsProp,
                         .rate = 1e-3,
                         .schedule = TrainingSettings::Schedule::Constant,
                         .epochs = 250,
                         .channels = {channelSpec(channel::Paired{.distance = channel::Paired::Distance::SummedNorm,
                                                                  .batch = 200}),
                                      channelSpec(channel::Mmd{.batch = 200})}});
}

/// An epoch has as many steps as on the paper's 200,000 words. On fewer, the rate would halve before the map had moved.
Stages yang2018(bool byNetwork)
{
    const channel::Mmd mmd{.kernel = {.decades = 2, .gaussians = 10},
                           .compressorWidth = byNetwork ? std::optional<Index>(50) : std::nullopt,
                           .estimator = Estimator::Biased,
                           .batch = 1280};
    const Match match{.map = Match::Map::Orthogonal,
                      .rate = 3e-4,
                      .schedule = TrainingSettings::Schedule::Halving,
                      .epochs = 10,
                      .epochSteps = 156,
                      .patience = 4,
                      .beta = 0.01,
                      .tangent = false,
                      .channels = {channelSpec(mmd)}};
    const stage::Seed seed{.rows = 4000};
    return byNetwork ? inOrder(Normalise{}, seed, match, stage::Refine{})
                     : inOrder(Normalise{}, stage::Compress{}, seed, match, stage::Lift{}, stage::Refine{});
}

Stages fromPairsOrRandom(const ProblemSize &size)
{
    return inOrder(Normalise{},
                   stage::Seed{.from = size.pairs > 0 ? stage::Seed::From::Pairs : stage::Seed::From::Random});
}

/// Without pairs its authors start from a random rotation, and keep the map that scores best without labels.
Stages adversarial(const ProblemSize &size)
{
    const bool paired = size.pairs > 0;
    Stages stages = fromPairsOrRandom(size);
    stages.push_back(stageSpec(Match{.steps = paired ? 2000 : 30000,
                                     .alpha = 0.1,
                                     .map = Match::Map::Orthogonal,
                                     .rateFactor = paired ? 0.05 : 0.3,
                                     .patience = 1000,
                                     .channels = pairedAnd(channel::Adversarial{})}));
    return stages;
}

/// Xu et al. train both directions with a back-translation loss. Without pairs they start from a Wasserstein critic.
Stages sinkhorn(const ProblemSize &size)
{
    Stages stages = fromPairsOrRandom(size);
    Match match{.steps = 20000,
                .map = Match::Map::Orthogonal,
                .rateFactor = 0.3,
                .patience = 1000,
                .channels = {channelSpec(channel::Critic{})}};
    if (size.pairs == 0)
        stages.push_back(stageSpec(match, "search"));
    match.steps = 400;
    match.alpha = 0.1;
    match.wayBack = Match::WayBack::Decoder;
    match.channels = pairedAnd(channel::Sinkhorn{});
    match.channels.push_back(channelSpec(channel::Reconstruction{}, {.weight = 0.1}));
    match.channels = bothWays(match.channels);
    stages.push_back(stageSpec(match, "transport"));
    return stages;
}

} // namespace

Match mmdNetMatch()
{
    return {.steps = 1000, .optimiser = Optimiser::Kind::RmsProp, .channels = pairedAnd(channel::Mmd{})};
}

std::vector<Method> hamiltonMethods()
{
    const auto annealed = [](Match &match) {
        match.firstAlpha = 0.5;
        match.steps = 2000;
    };
    const auto withInverse = [](Match &match) {
        match.rateFactor = 2;
        match.channels = bothWays(match.channels);
    };
    const auto withDecoder = [](Match &match) {
        match.hiddenLayers = 1;
        match.wayBack = Match::WayBack::Decoder;
        match.channels.push_back(channelSpec(channel::Reconstruction{}, {.weight = 0.01}));
        match.channels = bothWays(match.channels);
    };
    return {
        {"hamilton-2018", "mmd-net with the settings of Hamilton's paper.", always(hamilton2018())},
        {"mmd-validated", "mmd-net with α, the kernel scale and the stopping point chosen on a tenth of the pairs.",
         always(validated())},
        {"mmd-deep", "mmd-net with a hidden layer.", mmdNetWith([](Match &match) { match.hiddenLayers = 1; })},
        {"mmd-annealed", "mmd-net with α falling from 0.5 as it trains.", mmdNetWith(annealed)},
        {"mmd-critic", "mmd-net with a bounded network in place of the kernel.", withCritic(false)},
        {"mmd-critic-gan", "mmd-critic with a GAN's loss as one more channel.", withCritic(true)},
        {"mmd-both-ways", "mmd-net on the map and its inverse at once. The sides need one width.",
         mmdNetWith(withInverse, stageSpec(stage::Procrustes{}))},
        {"mmd-encoder-decoder", "A network each way, trained as mmd-net is, and kept near each other's inverse.",
         mmdNetWith(withDecoder)},
        {"ridge", "Least squares with the ridge chosen on a tenth of the pairs.",
         always(inOrder(Normalise{}, bestRidge(stage::LeastSquares{})))},
        {"kernel-ridge", "Regression with a Gaussian or polynomial kernel, its ridge chosen on a tenth of the pairs.",
         always(inOrder(Normalise{}, bestRidge(stage::KernelRidge{})))},
        {"random-forest", "Regression trees on the pairs.", always(inOrder(Normalise{}, stage::RandomForest{}))},
    };
}

std::vector<Method> yangMethods()
{
    using Steps = Normalise::Steps;
    const auto refined = [](const ProblemSize &size) {
        Stages stages = adversarial(size);
        stages.push_back(stageSpec(stage::Refine{.rounds = 5}));
        return stages;
    };
    const auto after = [](Steps steps, const auto &...stages) { return always(inOrder(Normalise{steps}, stages...)); };
    return {
        {"yang-2018", "mmd-orthogonal with the settings of Yang's paper, compressing each side by its own PCA.",
         always(yang2018(false))},
        {"yang-2018-network", "The same with a full-width map, and one compressing network for both sides.",
         always(yang2018(true))},
        {"adversarial", "A discriminator in place of MMD, with or without pairs (Zhang et al. 2017).", adversarial},
        {"sinkhorn", "Entropic transport in place of MMD, both ways, with or without pairs (Xu et al. 2018).",
         sinkhorn},
        {"conneau-2017", "adversarial, then refinement.", refined},
        {"mikolov-2013", "Least squares on the vectors as they are.", after(Steps::None, stage::LeastSquares{})},
        {"xing-2015", "Procrustes on vectors of length 1.", after(Steps::Unit, stage::Procrustes{})},
        {"shigeto-2015", "Ridge regression from the target into the source's space, which makes fewer hubs.",
         after(Steps::Centre,
               bestRidge(stage::LeastSquares{.direction = stage::LeastSquares::Direction::TargetToSource}))},
        {"zhang-2016", "Procrustes on the vectors as they are.", after(Steps::None, stage::Procrustes{})},
        {"artetxe-2016", "Procrustes on vectors of length 1, centred.", after(Steps::UnitCentre, stage::Procrustes{})},
        {"artetxe-2017", "artetxe-2016, then self-learning on every word's match, without dropout.",
         after(Steps::UnitCentre, stage::Procrustes{}, stage::Refine{.matches = stage::Refine::Matches::All})},
    };
}

} // namespace alignscope
