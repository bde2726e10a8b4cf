#include "core/align/stages/stage.h"

#include "core/align/stages/channel_network.h"
#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/learn/training.h"

#include <algorithm>

namespace alignscope {
namespace {

constexpr Index stepsBetweenChecks = 50;

bool isOrthogonal(const Options &options)
{
    return options.choice("map") == "orthogonal";
}

/// The size of an entry of a map that takes the source's spread to the target's.
double typicalEntry(const TrainingData &data)
{
    const double from = meanLength(leading(data.source, probeRows));
    const double to = meanLength(leading(data.target, probeRows));
    return (from > 0 ? to / from : 1) / std::sqrt(static_cast<double>(data.target.cols()));
}

/// Wide Gaussians make the gradient depend much on the batch, and bold steps then throw a good start away.
bool hasWideKernel(const StageSpec &stage)
{
    return std::any_of(stage.channels.begin(), stage.channels.end(), [](const ChannelSpec &channel) {
        return channel.type == "mmd" && optionsOf(channel).real("kernel-width") > 1;
    });
}

TrainingSettings settingsFor(const Options &options, const StageSpec &stage, Wiring &wiring)
{
    double stepsPerEpoch = 1;
    for (const WeightedChannel &entry : wiring.channels())
        stepsPerEpoch = std::max(stepsPerEpoch, entry.channel->stepsPerEpoch());

    TrainingSettings settings;
    settings.stepsPerEpoch = options.integerOr("epoch-steps", std::llround(stepsPerEpoch));
    settings.steps =
        options.integer("epochs") > 0 ? options.integer("epochs") * settings.stepsPerEpoch : options.integer("steps");
    // Each layer's step moves the outputs.
    const double share = (isOrthogonal(options) && !hasWideKernel(stage) ? 0.14 : 0.04)
        / static_cast<double>(1 + 3 * options.integer("hidden-layers"));
    settings.rate = options.realOr("rate", options.real("rate-factor") * share * typicalEntry(wiring.data()));
    if (options.choice("schedule") == "constant")
        settings.schedule = TrainingSettings::Schedule::Constant;
    else if (options.choice("schedule") == "halving")
        settings.schedule = TrainingSettings::Schedule::Halving;
    if (options.choice("optimiser") == "rmsprop")
        settings.optimiser = Optimiser::Kind::RmsProp;
    return settings;
}

void match(Run &run, const Options &options, const StageSpec &stage)
{
    State &state = run.state;
    Wiring wiring(options, stage, state, run.random);
    const TrainingSettings settings = settingsFor(options, stage, wiring);
    const Index patience = options.integer("patience");

    State best = state;
    double bestScore = -std::numeric_limits<double>::infinity();
    Index bestStep = 0;
    const auto onStep = [&](Index step, const std::vector<double> &values) {
        state.setMap(wiring.map().chain());
        std::vector<Scalar> losses(values.size());
        for (size_t i = 0; i < values.size(); ++i)
            losses[i] = {wiring.titles()[i], values[i]};
        std::vector<Scalar> scores;
        if (patience > 0 && (step % stepsBetweenChecks == 0 || step == settings.steps)) {
            scores.push_back(state.validation.empty() ? Scalar{"Agreement", state.matching(probeRows).agreement()}
                                                      : Scalar{"Validation", state.validationScore()});
            if (scores.back().value > bestScore) {
                bestScore = scores.back().value;
                bestStep = step;
                run.offerBest(best = state);
            }
        } else if (isOrthogonal(options) && step % stepsBetweenChecks == 1) {
            scores = run.scoresToShow();
        }
        run.step(static_cast<double>(step) / static_cast<double>(settings.steps), std::move(losses), std::move(scores));
        return patience == 0 || step - bestStep < patience * stepsBetweenChecks;
    };

    const TrainingEnd end = train(wiring.maps(), wiring.channels(), settings, run.random, onStep);
    if (end == TrainingEnd::Diverged)
        run.warnings.push_back(concat("training diverged at rate ", settings.rate, ", so it was undone: lower --rate"));
    if (end == TrainingEnd::Diverged || bestStep > 0)
        state = std::move(best);
}

} // namespace

StageType matchStage()
{
    StageType type;
    type.description = {
        "match",
        "Match",
        "Trains the map by gradient descent on the sum of its channels' losses.",
        {OptionSpec::integer("steps", "Steps", 600, 0, 1e9, "The number of gradient steps.").basic(),
         OptionSpec::real("alpha", "Weight of pairs, α", {}, 0, 1,
                          "The loss is α · paired + (1 − α) · unpaired. By default about 0.001, and more once the "
                          "pairs outnumber the dimensions.")
             .basic(),
         OptionSpec::real("first-alpha", "α at first", {}, 1e-12, 1,
                          "Anneal α from this value to its last, by equal factors. By default it stays the same."),
         OptionSpec::choice("map", "Kind of map", {"linear", "orthogonal"},
                            "An orthogonal map can only turn and mirror the source."),
         OptionSpec::integer("hidden-layers", "Hidden layers", 0, 0, 8,
                             "Makes the map a network of ReLUs, which begins as the linear map."),
         OptionSpec::integer("hidden-width", "Free hidden units", 128, 0, 1e4,
                             "In each hidden layer, beside the two for each output that carry the start."),
         OptionSpec::choice(
             "way-back", "Way back", {"inverse", "decoder"},
             "For backward channels and reconstruction: the map's own inverse, or a second map of its kind."),
         OptionSpec::choice("optimiser", "Optimiser", {"adam", "rmsprop"}, "How a gradient becomes a step."),
         OptionSpec::real("rate", "Learning rate", {}, 0, 1e30,
                          "The size of the first steps. By default a fixed share of the size of the map's entries."),
         OptionSpec::real("rate-factor", "Factor on that rate", 1, 0, 1e6,
                          "A factor on the rate that is chosen from the data."),
         OptionSpec::choice("schedule", "Rate schedule", {"falling", "constant", "halving"},
                            "Falling reaches zero at the last step. Halving halves the rate after each epoch."),
         OptionSpec::integer("epochs", "Epochs", 0, 0, 1e6,
                             "If not 0, train for this many passes over the rows instead of a number of steps."),
         OptionSpec::integer("epoch-steps", "Steps in an epoch", {}, 1, 1e9,
                             "By default as many as draw every row once."),
         OptionSpec::integer("patience", "Patience", 0, 0, 1e6,
                             "If not 0, score the map every 50 steps, stop after this many scores with no gain, "
                             "and keep the best map. The score is the agreement, or within validate its pairs'."),
         OptionSpec::real("beta", "Orthogonality, β", 0.5, 0, 0.5,
                          "The pull back to an orthogonal map after each step. At 0.5 the map stays orthogonal."),
         OptionSpec::toggle("tangent", "Tangent steps", true,
                            "For an orthogonal map, use only the part of the gradient that turns it.")}};
    type.takesChannels = true;
    type.cost = [](const Options &options, const StageSpec &stage, Shape &shape) {
        double step = 10 * std::pow(static_cast<double>(shape.width), 3);
        for (const ChannelSpec &channel : stage.channels)
            step += channelType(channel.type).cost(optionsOf(channel), shape.rows, shape.width);
        const Index epochSteps =
            options.integer("epochs") * options.integerOr("epoch-steps", std::max<Index>(1, shape.rows / 500));
        return step * static_cast<double>(epochSteps > 0 ? epochSteps : options.integer("steps"));
    };
    type.run = match;
    return type;
}

} // namespace alignscope
