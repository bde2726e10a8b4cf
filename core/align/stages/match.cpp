#include "core/align/stages/match.h"

#include "core/align/run.h"
#include "core/align/stages/channel_network.h"
#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/judge/held_out.h"
#include "core/learn/channel_types.h"

#include <algorithm>

namespace alignscope::stage {
namespace {

constexpr Index stepsBetweenChecks = 50;

/// The size of an entry of a map that takes the source's spread to the target's.
double typicalEntry(const TrainingData &data)
{
    const double from = meanLength(leading(data.source, probeRows));
    const double to = meanLength(leading(data.target, probeRows));
    return (from > 0 ? to / from : 1) / std::sqrt(static_cast<double>(data.target.cols()));
}

/// Wide Gaussians make the gradient depend much on the batch, and bold steps then throw a good start away.
bool hasWideKernel(const Match &match)
{
    return std::any_of(match.channels.begin(), match.channels.end(), [](const ChannelSpec &spec) {
        return spec.type == channel::Mmd::info.name && settingsFrom<channel::Mmd>(optionsOf(spec)).kernel.decades > 1;
    });
}

TrainingSettings trainingFor(const Match &match, ChannelNetwork &network)
{
    double stepsPerEpoch = 1;
    for (const WeightedChannel &entry : network.channels())
        stepsPerEpoch = std::max(stepsPerEpoch, entry.channel->stepsPerEpoch());

    TrainingSettings settings{.schedule = match.schedule, .optimiser = match.optimiser};
    settings.stepsPerEpoch = match.epochSteps.value_or(std::llround(stepsPerEpoch));
    settings.steps = match.epochs > 0 ? match.epochs * settings.stepsPerEpoch : match.steps;
    // Each layer's step moves the outputs.
    const double share = (match.map == Match::Map::Orthogonal && !hasWideKernel(match) ? 0.14 : 0.04)
        / static_cast<double>(1 + 3 * match.hiddenLayers);
    settings.rate = match.rate.value_or(match.rateFactor * share * typicalEntry(network.data()));
    return settings;
}

} // namespace

void Match::describe(OptionBinder &bind)
{
    bind.number(steps, {"steps", "Steps"}, {0, 1e9}, "The number of gradient steps.").basic();
    bind.number(alpha, {"alpha", "Weight of pairs, α"}, {0, 1},
                "The loss is α · paired + (1 − α) · unpaired. By default about 0.001, and more once the pairs "
                "outnumber the dimensions.")
        .basic();
    bind.number(firstAlpha, {"first-alpha", "α at first"}, {1e-12, 1},
                "Anneal α geometrically from this value to its last. By default it stays the same.");
    bind.choice(map, {"map", "Kind of map"}, {"linear", "orthogonal"},
                "An orthogonal map can only rotate and mirror the source.");
    bind.number(hiddenLayers, {"hidden-layers", "Hidden layers"}, {0, 8},
                "Makes the map a network of rectified linear units (ReLUs), which begins as the linear map.");
    bind.number(hiddenWidth, {"hidden-width", "Free hidden units"}, {0, 1e4},
                "The units of each hidden layer, beside the two for each output that carry the linear start.");
    bind.choice(wayBack, {"way-back", "Way back"}, {"inverse", "decoder"},
                "How backward channels and reconstruction get from the target to the source: by the map's own inverse, "
                "or by a second map of its kind.");
    bind.choice(optimiser, {"optimiser", "Optimiser"}, {"adam", "rmsprop"}, "How a gradient becomes a step.");
    bind.number(rate, {"rate", "Learning rate"}, {0, 1e30},
                "The learning rate of the first step. By default a fixed share of the size of the map's entries.");
    bind.number(rateFactor, {"rate-factor", "Factor on that rate"}, {0, 1e6},
                "A factor on the learning rate that is chosen from the data.");
    bind.choice(schedule, {"schedule", "Rate schedule"}, {"falling", "constant", "halving"},
                "A falling rate decays linearly, to zero at the last step. Halving halves it after each epoch.");
    bind.number(epochs, {"epochs", "Epochs"}, {0, 1e6},
                "If not 0, train for this many passes over the rows instead of a number of steps.");
    bind.number(epochSteps, {"epoch-steps", "Steps in an epoch"}, {1, 1e9},
                "The steps that count as an epoch. By default as many as draw every row once.");
    bind.number(patience, {"patience", "Patience"}, {0, 1e6},
                "Early stopping. If not 0, score the map every 50 steps, stop after this many scores with no gain, and "
                "keep the best map. The score is the agreement or, within validate, that of the validation pairs.");
    bind.number(beta, {"beta", "Orthogonality, β"}, {0, 0.5},
                "After each step of an orthogonal map, W ← (1 + β)·W − β·W·Wᵀ·W. At 0.5 the map stays orthogonal.");
    bind.toggle(tangent, {"tangent", "Tangent steps"},
                "For an orthogonal map, use only the part of the gradient that rotates it (the Riemannian gradient).");
}

bool Match::needsPairs() const
{
    return std::all_of(channels.begin(), channels.end(), isPaired);
}

double Match::cost(Shape &shape) const
{
    double step = 10 * std::pow(static_cast<double>(shape.width), 3);
    for (const ChannelSpec &spec : channels)
        step += channelType(spec.type).cost(optionsOf(spec), shape.rows, shape.width);
    const Index inEpochs = epochs * epochSteps.value_or(std::max<Index>(1, shape.rows / 500));
    return step * static_cast<double>(inEpochs > 0 ? inEpochs : steps);
}

void Match::run(Run &run) const
{
    Candidate &candidate = run.candidate;
    ChannelNetwork network(*this, candidate, run.random);
    const TrainingSettings settings = trainingFor(*this, network);

    Candidate best = candidate;
    double bestScore = -std::numeric_limits<double>::infinity();
    Index bestStep = 0;
    const auto onStep = [&](Index step, const std::vector<double> &values) {
        candidate.setMap(network.map().chain());
        std::vector<Scalar> losses(values.size());
        for (size_t i = 0; i < values.size(); ++i)
            losses[i] = {network.titles()[i], values[i]};
        std::vector<Scalar> scores;
        if (patience > 0 && (step % stepsBetweenChecks == 0 || step == settings.steps)) {
            scores.push_back(candidate.validation.empty()
                                 ? Scalar{"Agreement", candidate.matching(probeRows).agreement()}
                                 : Scalar{"Validation", validationScore(candidate)});
            if (scores.back().value > bestScore) {
                bestScore = scores.back().value;
                bestStep = step;
                run.offerBest(best = candidate);
            }
        } else if (map == Map::Orthogonal && step % stepsBetweenChecks == 1) {
            scores = run.scoresToShow();
        }
        run.step(static_cast<double>(step) / static_cast<double>(settings.steps), std::move(losses), std::move(scores));
        return patience == 0 || step - bestStep < patience * stepsBetweenChecks;
    };

    const TrainingEnd end = train(network.maps(), network.channels(), settings, run.random, onStep);
    if (end == TrainingEnd::Diverged)
        run.warnings.push_back(concat("training diverged at rate ", settings.rate, ", so it was undone: lower --rate"));
    if (end == TrainingEnd::Diverged || bestStep > 0)
        candidate = std::move(best);
}

} // namespace alignscope::stage
