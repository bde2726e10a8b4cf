#include "core/learn/training.h"

#include <algorithm>
#include <cmath>
#include <numeric>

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

std::vector<double> accumulateGradients(std::vector<WeightedChannel> &channels, double progress, Random &random)
{
    std::vector<double> losses;
    for (auto &[channel, route, weight] : channels) {
        const Matrix &inputs = channel->draw(random);
        std::vector<Matrix> outputs;
        outputs.reserve(route.size());
        for (Pass *pass : route)
            outputs.push_back(pass->forward(outputs.empty() ? inputs : outputs.back()));
        channel->learn(outputs.back());
        Loss loss = channel->loss(outputs.back());
        loss.gradient *= static_cast<float>(weight(progress));
        for (size_t i = route.size() - 1; i > 0; --i)
            loss.gradient = route[i]->backward(outputs[i - 1], loss.gradient, Pass::Wanted::Both);
        route.front()->backward(inputs, loss.gradient, Pass::Wanted::Parameters);
        losses.push_back(loss.value);
    }
    return losses;
}

TrainingEnd train(const std::vector<TrainableMap *> &maps, std::vector<WeightedChannel> &channels,
                  const TrainingSettings &settings, Random &random, const StepHandler &onStep)
{
    std::vector<Optimiser> optimisers(maps.size(), Optimiser(settings.optimiser));
    for (Index step = 0; step < settings.steps; ++step) {
        const double progress = static_cast<double>(step) / static_cast<double>(std::max<Index>(settings.steps - 1, 1));
        const std::vector<double> losses = accumulateGradients(channels, progress, random);
        double sum = std::accumulate(losses.begin(), losses.end(), 0.0);
        for (size_t i = 0; i < maps.size(); ++i) {
            maps[i]->update(optimisers[i], rateAt(settings, step));
            // Squares too must be finite, or the next stage would overflow.
            for (const Parameter &parameter : maps[i]->parameters())
                sum += parameter.value.squaredNorm();
        }
        if (!std::isfinite(sum))
            return TrainingEnd::Diverged;
        if (!onStep(step + 1, losses))
            return TrainingEnd::Asked;
    }
    return TrainingEnd::StepsDone;
}

} // namespace alignscope
