#pragma once

#include "core/learn/channel.h"
#include "core/learn/trainable_map.h"

namespace alignscope {

struct WeightedChannel
{
    std::unique_ptr<Channel> channel;
    std::vector<Pass *> route; ///< What its rows go through, in order.
    std::function<double(double progress)> weight = [](double) { return 1; };
};

struct TrainingSettings
{
    enum class Schedule {
        Falling, ///< In a straight line, to zero at the last step.
        Constant,
        Halving, ///< Halved after each epoch.
    };

    Index steps = 0;
    double rate = 0;
    Schedule schedule = Schedule::Falling;
    Index stepsPerEpoch = 1;
    Optimiser::Kind optimiser = Optimiser::Kind::Adam;
};

enum class TrainingEnd { StepsDone, Asked, Diverged };

/// Called after each step with its number, from 1, and each channel's unweighted loss. False ends the training.
using StepHandler = std::function<bool(Index step, const std::vector<double> &losses)>;

/// Draws one batch for each channel, adds the weighted gradients to the maps', and returns the unweighted losses.
std::vector<double> accumulateGradients(std::vector<WeightedChannel> &channels, double progress, Random &random);

/// The one training loop: gradient descent on the weighted sum of the channels' losses.
/// The handler never sees a step that diverged.
TrainingEnd train(const std::vector<TrainableMap *> &maps, std::vector<WeightedChannel> &channels,
                  const TrainingSettings &settings, Random &random, const StepHandler &onStep);

} // namespace alignscope
