#pragma once

#include "core/align/stages/stage.h"
#include "core/learn/training.h"

namespace alignscope::stage {

struct Match
{
    static constexpr StageInfo info{"match", "Match", StageRole::Improves,
                                    "Trains the map by gradient descent on the weighted sum of its channels' losses."};
    enum class Map { Linear, Orthogonal };
    enum class WayBack { Inverse, Decoder };

    Index steps = 600;
    std::optional<double> alpha = {};
    std::optional<double> firstAlpha = {};
    Map map = Map::Linear;
    Index hiddenLayers = 0;
    Index hiddenWidth = 128;
    WayBack wayBack = WayBack::Inverse;
    Optimiser::Kind optimiser = Optimiser::Kind::Adam;
    std::optional<double> rate = {};
    double rateFactor = 1;
    TrainingSettings::Schedule schedule = TrainingSettings::Schedule::Falling;
    Index epochs = 0;
    std::optional<Index> epochSteps = {};
    Index patience = 0;
    double beta = 0.5;
    bool tangent = true;
    std::vector<ChannelSpec> channels = {};

    void describe(OptionBinder &bind);
    bool needsPairs() const;
    double cost(Shape &shape) const;
    void run(Run &run) const;
};

} // namespace alignscope::stage
