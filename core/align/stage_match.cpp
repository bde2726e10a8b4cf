#include "core/align/stage.h"

#include "core/compute/decompose.h"
#include "core/compute/product.h"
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

std::unique_ptr<TrainableMap> createMap(const Options &options, const State &state)
{
    if (isOrthogonal(options))
        return std::make_unique<OrthogonalMap>(state.linearMap(), options.real("beta"), options.isOn("tangent"));
    return std::make_unique<LinearMap>(state.linearMap());
}

/// The squared error that no linear map removes from a pair. It shows only once the pairs outnumber the dimensions.
std::optional<double> pairNoise(const TrainingData &data)
{
    const Matrix &x = data.pairedSource;
    const Index spare = x.rows() - x.cols();
    if (spare < 2)
        return std::nullopt;
    const Matrix errors = product(x, leastSquares(x, data.pairedTarget)) - data.pairedTarget;
    return errors.cast<double>().squaredNorm() / static_cast<double>(spare);
}

/// MMD² has no unit and the paired loss has that of a squared target, so the blend is set for targets of length 1.
/// Pairs pin the map down once they outnumber its dimensions, and from there on they earn more weight: the more so if
/// they are cleaner than those of word vectors, whose noise is about a third of the squared length.
double automaticAlpha(const TrainingData &data)
{
    const double square = std::max(std::pow(meanLength(centred(leading(data.target, probeRows))), 2), 1e-24);
    const double unit = std::clamp(3 * pairNoise(data).value_or(square), 1e-4 * square, square);
    const double pairsPerDimension =
        static_cast<double>(data.pairedSource.rows()) / static_cast<double>(data.source.cols());
    const double odds = 1e-3 * std::max(1.0, pairsPerDimension) / unit;
    return odds / (1 + odds);
}

/// The size of an entry of a map that takes the source's spread to the target's.
double typicalEntry(const TrainingData &data)
{
    const double from = meanLength(leading(data.source, probeRows));
    const double to = meanLength(leading(data.target, probeRows));
    return (from > 0 ? to / from : 1) / std::sqrt(static_cast<double>(data.target.cols()));
}

struct Channels
{
    std::vector<WeightedChannel> weighted;
    std::vector<std::string> titles;
};

/// Channels that need pairs are left out if there are none.
Channels createChannels(const Options &options, const StageSpec &stage, const TrainingData &data)
{
    std::vector<ChannelSpec> specs = stage.channels;
    const auto needsPairs = [](const ChannelSpec &spec) { return channelType(spec.type).needsPairs; };
    if (data.pairedSource.rows() == 0)
        std::erase_if(specs, needsPairs);
    const bool blended =
        std::any_of(specs.begin(), specs.end(), needsPairs) && !std::all_of(specs.begin(), specs.end(), needsPairs);
    const double alpha = blended && options.isAuto("alpha") ? automaticAlpha(data) : options.realOr("alpha", 0);

    Channels channels;
    std::map<std::string, int> seen;
    for (const ChannelSpec &spec : specs) {
        const ChannelType &type = channelType(spec.type);
        const Options own = optionsOf(spec);
        const double share = type.needsPairs ? alpha : 1 - alpha;
        channels.weighted.push_back({type.create(own, data), own.real(spec.type + "-weight") * (blended ? share : 1)});
        const int number = ++seen[spec.type];
        channels.titles.push_back(number == 1 ? type.description.title : concat(type.description.title, ' ', number));
    }
    return channels;
}

/// Wide Gaussians make the gradient depend much on the batch, and bold steps then throw a good start away.
bool hasWideKernel(const StageSpec &stage)
{
    return std::any_of(stage.channels.begin(), stage.channels.end(), [](const ChannelSpec &channel) {
        return channel.type == "mmd" && optionsOf(channel).real("kernel-width") > 1;
    });
}

TrainingSettings settingsFor(const Options &options, const StageSpec &stage, const TrainingData &data,
                             const Channels &channels)
{
    double stepsPerEpoch = 1;
    for (const WeightedChannel &entry : channels.weighted)
        stepsPerEpoch = std::max(stepsPerEpoch, entry.channel->stepsPerEpoch());

    TrainingSettings settings;
    settings.stepsPerEpoch = std::llround(stepsPerEpoch);
    settings.steps =
        options.integer("epochs") > 0 ? options.integer("epochs") * settings.stepsPerEpoch : options.integer("steps");
    settings.rate =
        options.realOr("rate", (isOrthogonal(options) && !hasWideKernel(stage) ? 0.14 : 0.04) * typicalEntry(data));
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
    const std::unique_ptr<TrainableMap> map = createMap(options, state);
    const TrainingData data{state.source.top(state.source.trainingRows), state.target.top(state.target.trainingRows),
                            gather(*state.source.working, sourceRows(state.pairs)),
                            gather(*state.target.working, targetRows(state.pairs)), map->staysIsometric()};
    Channels channels = createChannels(options, stage, data);
    const TrainingSettings settings = settingsFor(options, stage, data, channels);
    const Index patience = options.integer("patience");

    State best = state;
    double bestAgreement = -std::numeric_limits<double>::infinity();
    Index bestStep = 0;
    const auto onStep = [&](Index step, const std::vector<double> &values) {
        state.setMap(map->chain());
        std::vector<Scalar> losses(values.size());
        for (size_t i = 0; i < values.size(); ++i)
            losses[i] = {channels.titles[i], values[i]};
        std::vector<Scalar> scores;
        if (patience > 0 && (step % stepsBetweenChecks == 0 || step == settings.steps)) {
            const double agreement = state.matching(probeRows).agreement();
            scores.push_back({"Agreement", agreement});
            if (agreement > bestAgreement) {
                bestAgreement = agreement;
                bestStep = step;
                run.offerBest(best = state);
            }
        } else if (isOrthogonal(options) && step % stepsBetweenChecks == 1) {
            scores = run.scoresToShow();
        }
        run.step(static_cast<double>(step) / static_cast<double>(settings.steps), std::move(losses), std::move(scores));
        return patience == 0 || step - bestStep < patience * stepsBetweenChecks;
    };

    const TrainingEnd end = train(*map, channels.weighted, settings, run.random, onStep);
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
         OptionSpec::choice("map", "Kind of map", {"linear", "orthogonal"},
                            "An orthogonal map can only turn and mirror the source."),
         OptionSpec::choice("optimiser", "Optimiser", {"adam", "rmsprop"}, "How a gradient becomes a step."),
         OptionSpec::real("rate", "Learning rate", {}, 0, 1e30,
                          "The size of the first steps. By default a fixed share of the size of the map's entries."),
         OptionSpec::choice("schedule", "Rate schedule", {"falling", "constant", "halving"},
                            "Falling reaches zero at the last step. Halving halves the rate after each epoch."),
         OptionSpec::integer("epochs", "Epochs", 0, 0, 1e6,
                             "If not 0, train for this many passes over the rows instead of a number of steps."),
         OptionSpec::integer("patience", "Patience", 0, 0, 1e6,
                             "If not 0, score the map every 50 steps without labels, stop after this many scores "
                             "with no gain, and keep the best map."),
         OptionSpec::real("beta", "Orthogonality, β", 0.5, 0, 0.5,
                          "The pull back to an orthogonal map after each step. At 0.5 the map stays orthogonal."),
         OptionSpec::toggle("tangent", "Tangent steps", true,
                            "For an orthogonal map, use only the part of the gradient that turns it.")}};
    type.takesChannels = true;
    type.cost = [](const Options &options, const StageSpec &stage, Shape &shape) {
        double step = 10 * std::pow(static_cast<double>(shape.width), 3);
        for (const ChannelSpec &channel : stage.channels)
            step += channelType(channel.type).cost(optionsOf(channel), shape.rows, shape.width);
        const Index epochSteps = options.integer("epochs") * std::max<Index>(1, shape.rows / 500);
        return step * static_cast<double>(epochSteps > 0 ? epochSteps : options.integer("steps"));
    };
    type.run = match;
    return type;
}

} // namespace alignscope
