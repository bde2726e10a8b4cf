#include "core/align/stages/stage.h"

#include "core/align/stages/stages.h"
#include "core/judge/candidate.h"
#include "core/judge/evidence.h"

#include <numeric>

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

Shape shapeOf(const Candidate &candidate)
{
    return {std::max(candidate.source.trainingRows, candidate.target.trainingRows),
            std::max(candidate.source.width(), candidate.target.width()),
            std::max(candidate.source.fileWidth, candidate.target.fileWidth),
            std::ssize(candidate.pairs) + std::ssize(candidate.weakPairs)};
}

const std::vector<StageType> &stageTypes()
{
    using namespace stage;
    static const std::vector<StageType> types{
        stageTypeOf<Normalise>(),   stageTypeOf<Compress>(),      stageTypeOf<Seed>(),
        stageTypeOf<Resume>(),      stageTypeOf<LeastSquares>(),  stageTypeOf<Procrustes>(),
        stageTypeOf<KernelRidge>(), stageTypeOf<RandomForest>(),  stageTypeOf<Match>(),
        stageTypeOf<Lift>(),        stageTypeOf<Refine>(),        stageTypeOf<Finish>(),
        stageTypeOf<Race>(),        stageTypeOf<Validate>(),      stageTypeOf<FindModes>(),
        stageTypeOf<Predict>(),     stageTypeOf<Components>(),    stageTypeOf<Cca>(),
        stageTypeOf<Identity>(),    stageTypeOf<ResidualRidge>(), stageTypeOf<Displace>(),
        stageTypeOf<CommonKinds>(), stageTypeOf<WithoutPairs>(),  stageTypeOf<Choose>(),
        stageTypeOf<Fallback>(),    stageTypeOf<CrossValidate>()};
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

bool anyStage(const Stages &stages, const std::function<bool(const StageSpec &)> &holds)
{
    return std::any_of(stages.begin(), stages.end(), [&](const StageSpec &stage) {
        return holds(stage) || std::any_of(stage.branches.begin(), stage.branches.end(), [&](const Stages &branch) {
                   return anyStage(branch, holds);
               });
    });
}

std::vector<double> stageCosts(const Stages &stages, Shape &shape)
{
    std::vector<double> costs;
    for (const StageSpec &stage : stages)
        costs.push_back(1 + stageType(stage.type).cost(stage, shape));
    return costs;
}

double totalCost(const Stages &stages, Shape &shape)
{
    const std::vector<double> costs = stageCosts(stages, shape);
    return std::accumulate(costs.begin(), costs.end(), 1.0);
}

double matchingCost(const Shape &shape, Index rows)
{
    // An int8 operation counts a quarter, keeping the best lists costs as much as 30 more dimensions, and each row is
    // mapped first.
    const auto n = static_cast<double>(std::min(rows, shape.rows));
    const auto d = static_cast<double>(shape.width);
    return n * n * (d + 30) / 2 + n * (4 * d * d + 20000);
}

double judgingCost(const Shape &shape)
{
    const Shape probe{shape.rows, std::min(mostComponents, shape.fullWidth)};
    return 2 * principalAxesCost(std::min(judgedRows, shape.rows), shape.fullWidth, probe.width)
        + matchingCost(shape, judgedRows) + 5 * matchingCost(probe, judgedRows) + 22 * decompositionCost(probe.width);
}

double decompositionCost(Index width)
{
    const auto d = static_cast<double>(width);
    return d * d * (28 * d + 5000);
}

double fittingCost(Index pairs, Index width)
{
    return static_cast<double>((pairs < width ? 10 : 2) * pairs * width * width)
        + decompositionCost(std::min(pairs, width));
}

double principalAxesCost(Index rows, Index width, Index count)
{
    const Index size = std::min({count + 64, rows, width});
    return static_cast<double>(width * std::min(rows * width + 14 * size * width, 24 * size * rows))
        + decompositionCost(size);
}

} // namespace alignscope
