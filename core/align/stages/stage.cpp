#include "core/align/stages/stage.h"

#include "core/data/error.h"
#include "core/data/text.h"

namespace alignscope {
namespace {

template <typename Type>
const Type &named(const std::vector<Type> &types, std::string_view name, std::string_view kind)
{
    std::vector<std::string> names;
    for (const Type &type : types) {
        if (type.description.name == name)
            return type;
        names.push_back(type.description.name);
    }
    throw OptionError(concat("there is no ", kind, ' ', inQuotes(name), "; there are ", join(names, ", ")));
}

} // namespace

Shape shapeOf(const State &state)
{
    return {std::max(state.source.trainingRows, state.target.trainingRows),
            std::max(state.source.width(), state.target.width()),
            std::max(state.source.fileWidth, state.target.fileWidth)};
}

const std::vector<StageType> &stageTypes()
{
    static const std::vector<StageType> types{
        normaliseStage(),  compressStage(),    seedStage(),         resumeStage(),  leastSquaresStage(),
        procrustesStage(), kernelRidgeStage(), randomForestStage(), matchStage(),   liftStage(),
        refineStage(),     finishStage(),      raceStage(),         validateStage()};
    return types;
}

const StageType &stageType(std::string_view name)
{
    return named(stageTypes(), name, "stage");
}

const ChannelType &channelType(std::string_view name)
{
    return named(channelTypes(), name, "channel");
}

Options optionsOf(const StageSpec &stage)
{
    return {stageType(stage.type).description.options, stage.options, "the stage " + stage.type};
}

Options optionsOf(const ChannelSpec &channel)
{
    return {channelType(channel.type).description.options, channel.options, "the channel " + channel.type};
}

std::vector<double> stageCosts(const Stages &stages, Shape &shape)
{
    std::vector<double> costs;
    for (const StageSpec &stage : stages)
        costs.push_back(1 + stageType(stage.type).cost(optionsOf(stage), stage, shape));
    return costs;
}

double matchingCost(const Shape &shape, Index rows)
{
    // Keeping the best lists costs about as much as 40 more dimensions, and there is work for each row besides.
    const auto n = static_cast<double>(std::min(rows, shape.rows));
    const auto d = static_cast<double>(shape.width);
    return 2 * n * n * (d + 40) + 12 * n * d * d;
}

double decompositionCost(Index width)
{
    // It runs on one core, in double precision and without wide vectors, so each of its operations counts for many.
    return 250 * std::pow(static_cast<double>(width), 3);
}

} // namespace alignscope
