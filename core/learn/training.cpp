#include "core/learn/training.h"

#include <algorithm>
#include <cmath>

namespace alignscope {
namespace {

double rateAt(const TrainingSettings &settings, Index step)
{
    switch (settings.schedule) {
    case TrainingSettings::Schedule::Falling:
        return settings.rate * (1 - static_cast<double>(step) / static_cast<double>(settings.steps));
    case TrainingSettings::Schedule::Halving:
        return std::ldexp(settings.rate, -static_cast<int>(step / settings.stepsPerEpoch));
    case TrainingSettings::Schedule::Constant:
        break;
    }
    return settings.rate;
}

} // namespace

std::vector<double> accumulateGradients(TrainableMap &map, std::vector<WeightedChannel> &channels, Random &random)
{
    std::vector<double> losses;
    for (auto &[channel, weight] : channels) {
        const Matrix &inputs = channel->draw(random);
        Loss loss = channel->loss(map.forward(inputs));
        loss.gradient *= static_cast<float>(weight);
        map.backward(inputs, loss.gradient);
        losses.push_back(loss.value);
    }
    return losses;
}

TrainingEnd train(TrainableMap &map, std::vector<WeightedChannel> &channels, const TrainingSettings &settings,
                  Random &random, const StepHandler &onStep)
{
    Optimiser optimiser(settings.optimiser);
    for (Index step = 0; step < settings.steps; ++step) {
        const std::vector<double> losses = accumulateGradients(map, channels, random);
        map.update(optimiser, rateAt(settings, step));
        const auto &parameters = map.parameters();
        // Squares too must be finite, or the next stage would overflow.
        if (!std::all_of(losses.begin(), losses.end(), [](double loss) { return std::isfinite(loss); })
            || !std::all_of(parameters.begin(), parameters.end(),
                            [](const Parameter &parameter) { return std::isfinite(parameter.value.squaredNorm()); }))
            return TrainingEnd::Diverged;
        if (!onStep(step + 1, losses))
            return TrainingEnd::Asked;
    }
    return TrainingEnd::StepsDone;
}

} // namespace alignscope
