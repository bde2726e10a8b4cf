#include "core/align/paper_methods.h"

#include <functional>

namespace alignscope {
namespace {

using Plan = std::function<Stages(const ProblemSize &)>;

Plan always(const Stages &stages)
{
    return [stages](const ProblemSize &) { return stages; };
}

StageSpec normalise(const char *steps)
{
    return {"normalise", {{"normalise", steps}}};
}

StageSpec ridgeStart()
{
    return {"least-squares", {{"ridge", 0.1}}};
}

/// The stage with the ridge that ranks the validation pairs best.
StageSpec bestRidge(StageSpec stage)
{
    StageSpec choice{"validate", {{"refit", true}}};
    for (const double ridge : {0.1, 0.001, 0.01, 0.3, 1.0, 3.0}) {
        stage.options["ridge"] = ridge;
        choice.branches.push_back({stage});
    }
    return choice;
}

Stages validated()
{
    StageSpec choice{"validate"};
    for (const double alpha : {1e-2, 1e-3, 1e-1}) {
        for (const double factor : {1.0, 0.5, 2.0})
            choice.branches.push_back({ridgeStart(),
                                       mmdNetMatch({{"alpha", alpha}, {"patience", 1000}},
                                                   {{"paired"}, {"mmd", {{"scale-factor", factor}, {"batch", 400}}}})});
    }
    return {{"normalise"}, choice};
}

std::vector<ChannelSpec> bothWays(const std::vector<ChannelSpec> &channels)
{
    std::vector<ChannelSpec> all = channels;
    for (ChannelSpec channel : channels) {
        channel.options[channel.type + "-direction"] = "backward";
        all.push_back(channel);
    }
    return all;
}

Stages hamilton2018()
{
    return {normalise("none"),
            {"least-squares"},
            {"match",
             {{"optimiser", "rmsprop"}, {"schedule", "constant"}, {"epochs", 250}, {"alpha", 1e-5}, {"rate", 1e-3}},
             {{"paired", {{"pair-loss", "summed-norm"}, {"pair-batch", 200}}}, {"mmd", {{"batch", 200}}}}}};
}

/// An epoch has as many steps as on the paper's 200,000 words. On fewer, the rate would halve before the map had moved.
Stages yang2018(bool byNetwork)
{
    StageSpec match{"match",
                    {{"map", "orthogonal"},
                     {"beta", 0.01},
                     {"tangent", false},
                     {"rate", 3e-4},
                     {"schedule", "halving"},
                     {"epochs", 10},
                     {"epoch-steps", 156},
                     {"patience", 4}},
                    {{"mmd", {{"batch", 1280}, {"kernel-count", 10}, {"kernel-width", 2}, {"estimator", "biased"}}}}};
    const StageSpec seed{"seed", {{"seed-rows", 4000}}};
    if (!byNetwork)
        return {{"normalise"}, {"compress"}, seed, match, {"lift"}, {"refine"}};
    match.channels.front().options["compressor-width"] = 50;
    return {{"normalise"}, seed, match, {"refine"}};
}

/// Without pairs its authors start from a random rotation, and keep the map that scores best without labels.
Stages adversarial(const ProblemSize &size)
{
    const bool paired = size.pairs > 0;
    return {{"normalise"},
            {"seed", {{"seed-from", paired ? "pairs" : "random"}}},
            {"match",
             {{"map", "orthogonal"},
              {"steps", paired ? 2000 : 30000},
              {"alpha", 0.1},
              {"rate-factor", paired ? 0.05 : 0.3},
              {"patience", 1000}},
             {{"paired"}, {"adversarial"}}}};
}

/// Xu et al. train both directions with a back-translation loss. Without pairs they start from a Wasserstein critic.
Stages sinkhorn(const ProblemSize &size)
{
    Stages stages{{"normalise"}, {"seed", {{"seed-from", size.pairs > 0 ? "pairs" : "random"}}}};
    if (size.pairs == 0)
        stages.push_back({"match",
                          {{"map", "orthogonal"}, {"steps", 20000}, {"rate-factor", 0.3}, {"patience", 1000}},
                          {{"critic"}}});
    stages.push_back({"match",
                      {{"map", "orthogonal"},
                       {"way-back", "decoder"},
                       {"steps", 400},
                       {"alpha", 0.1},
                       {"rate-factor", 0.3},
                       {"patience", 1000}},
                      bothWays({{"paired"}, {"sinkhorn"}, {"reconstruction", {{"reconstruction-weight", 0.1}}}})});
    return stages;
}

} // namespace

StageSpec mmdNetMatch(OptionValues options, std::vector<ChannelSpec> channels)
{
    options.insert({{"optimiser", "rmsprop"}, {"steps", 1000}});
    return {"match", std::move(options), std::move(channels)};
}

std::vector<Method> hamiltonMethods()
{
    const auto from = [](const StageSpec &start, const StageSpec &match) {
        return always({{"normalise"}, start, match});
    };
    const auto judged = [](double rate) {
        return OptionValues{{"steps", 6000}, {"alpha", 0.1}, {"rate-factor", rate}};
    };
    return {
        {"hamilton-2018", "mmd-net with the settings of Hamilton's paper.", always(hamilton2018())},
        {"mmd-validated", "mmd-net with α, the kernel scale and the stopping point chosen on a tenth of the pairs.",
         always(validated())},
        {"mmd-deep", "mmd-net with a hidden layer.", from(ridgeStart(), mmdNetMatch({{"hidden-layers", 1}}))},
        {"mmd-annealed", "mmd-net with α falling from 0.5 as it trains.",
         from(ridgeStart(), mmdNetMatch({{"first-alpha", 0.5}, {"steps", 2000}}))},
        {"mmd-critic", "mmd-net with a bounded network in place of the kernel.",
         from(ridgeStart(), mmdNetMatch(judged(0.1), {{"paired"}, {"critic"}}))},
        {"mmd-critic-gan", "mmd-critic with a GAN's loss as one more channel.",
         from(ridgeStart(),
              mmdNetMatch(judged(0.3), {{"paired"}, {"critic"}, {"adversarial", {{"adversarial-weight", 0.1}}}}))},
        {"mmd-both-ways", "mmd-net on the map and its inverse at once. The sides need one width.",
         from({"procrustes"}, mmdNetMatch({{"rate-factor", 2}}, bothWays({{"paired"}, {"mmd"}})))},
        {"mmd-encoder-decoder", "A network each way, trained as mmd-net is, and kept near each other's inverse.",
         from(ridgeStart(),
              mmdNetMatch({{"hidden-layers", 1}, {"way-back", "decoder"}},
                          bothWays({{"paired"}, {"mmd"}, {"reconstruction", {{"reconstruction-weight", 0.01}}}})))},
        {"ridge", "Least squares with the ridge chosen on a tenth of the pairs.",
         always({{"normalise"}, bestRidge({"least-squares"})})},
        {"kernel-ridge", "Regression with a Gaussian or polynomial kernel, its ridge chosen on a tenth of the pairs.",
         always({{"normalise"}, bestRidge({"kernel-ridge"})})},
        {"random-forest", "Regression trees on the pairs.", always({{"normalise"}, {"random-forest"}})},
    };
}

std::vector<Method> yangMethods()
{
    const auto refined = [](const ProblemSize &size) {
        Stages stages = adversarial(size);
        stages.push_back({"refine", {{"rounds", 5}}});
        return stages;
    };
    return {
        {"yang-2018", "mmd-orthogonal with the settings of Yang's paper, compressing each side by its own PCA.",
         always(yang2018(false))},
        {"yang-2018-network", "The same with a full-width map, and one compressing network for both sides.",
         always(yang2018(true))},
        {"adversarial", "A discriminator in place of MMD, with or without pairs (Zhang et al. 2017).", adversarial},
        {"sinkhorn", "Entropic transport in place of MMD, both ways, with or without pairs (Xu et al. 2018).",
         sinkhorn},
        {"conneau-2017", "adversarial, then refinement.", refined},
        {"mikolov-2013", "Least squares on the vectors as they are.", always({normalise("none"), {"least-squares"}})},
        {"xing-2015", "Procrustes on vectors of length 1.", always({normalise("unit"), {"procrustes"}})},
        {"shigeto-2015", "Ridge regression from the target into the source's space, which makes fewer hubs.",
         always({normalise("centre"), bestRidge({"least-squares", {{"regress", "target-to-source"}}})})},
        {"zhang-2016", "Procrustes on the vectors as they are.", always({normalise("none"), {"procrustes"}})},
        {"artetxe-2016", "Procrustes on vectors of length 1, centred.",
         always({normalise("unit-centre"), {"procrustes"}})},
        {"artetxe-2017", "artetxe-2016, then self-learning on every word's match, without dropout.",
         always({normalise("unit-centre"), {"procrustes"}, {"refine", {{"refine-on", "all"}}}})},
    };
}

} // namespace alignscope
