#pragma once

#include "core/align/run.h"
#include "core/learn/channel.h"

namespace alignscope {

/// The size of the problem at some point of a recipe, for estimating work.
struct Shape
{
    Index rows = 0;
    Index width = 0;
    Index fullWidth = 0;
};

Shape shapeOf(const State &state);

/// A kind of stage. Each is defined in a file of its own, with its options.
struct StageType
{
    Description description;
    bool takesChannels = false;
    bool takesBranches = false;
    std::function<bool(const Options &)> needsPairs;
    /// Its work in floating-point operations, for the time estimate. It updates the shape if it changes it.
    std::function<double(const Options &, const StageSpec &, Shape &)> cost;
    std::function<void(Run &, const Options &, const StageSpec &)> run;
};

StageType normaliseStage();
StageType compressStage();
StageType seedStage();
StageType resumeStage();
StageType leastSquaresStage();
StageType procrustesStage();
StageType kernelRidgeStage();
StageType randomForestStage();
StageType matchStage();
StageType liftStage();
StageType refineStage();
StageType finishStage();
StageType raceStage();
StageType validateStage();

const std::vector<StageType> &stageTypes();

/// These throw OptionError for an unknown type or option, or a wrong value.
const StageType &stageType(std::string_view name);
const ChannelType &channelType(std::string_view name);
Options optionsOf(const StageSpec &stage);
Options optionsOf(const ChannelSpec &channel);

/// Each stage's work, never 0.
std::vector<double> stageCosts(const Stages &stages, Shape &shape);

/// The work of matching `rows` a side, and of one decomposition.
double matchingCost(const Shape &shape, Index rows);
double decompositionCost(Index width);

} // namespace alignscope
