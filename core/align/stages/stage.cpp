#include "core/align/stages/stage.h"

#include "core/align/stages/stages.h"
#include "core/align/state.h"

namespace alignscope {
namespace {

template <typename Settings>
StageType stageTypeOf()
{
    const StageInfo &info = Settings::info;
    return {{std::string(info.name), std::string(info.title), std::string(info.help), describeOptions<Settings>()},
            info.role,
            requires(Settings settings) { settings.channels; },
            requires(Settings settings) { settings.branches; },
            []([[maybe_unused]] const StageSpec &spec) {
                if constexpr (requires { &Settings::needsPairs; })
                    return settingsOf<Settings>(spec).needsPairs();
                else
                    return false;
            },
            [](const StageSpec &spec, Shape &shape) { return settingsOf<Settings>(spec).cost(shape); },
            [](const StageSpec &spec, Run &run) { settingsOf<Settings>(spec).run(run); }};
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
    using namespace stage;
    static const std::vector<StageType> types{
        stageTypeOf<Normalise>(),    stageTypeOf<Compress>(),   stageTypeOf<Seed>(),        stageTypeOf<Resume>(),
        stageTypeOf<LeastSquares>(), stageTypeOf<Procrustes>(), stageTypeOf<KernelRidge>(), stageTypeOf<RandomForest>(),
        stageTypeOf<Match>(),        stageTypeOf<Lift>(),       stageTypeOf<Refine>(),      stageTypeOf<Finish>(),
        stageTypeOf<Race>(),         stageTypeOf<Validate>()};
    return types;
}

const StageType &stageType(std::string_view name)
{
    return typeNamed(stageTypes(), name, "stage");
}

Options optionsOf(const StageSpec &spec)
{
    return {stageType(spec.type).description.options, spec.options, "the stage " + spec.type};
}

std::vector<double> stageCosts(const Stages &stages, Shape &shape)
{
    std::vector<double> costs;
    for (const StageSpec &stage : stages)
        costs.push_back(1 + stageType(stage.type).cost(stage, shape));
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
