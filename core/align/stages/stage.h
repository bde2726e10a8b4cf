#pragma once

#include "core/data/matrix.h"
#include "core/model/recipe.h"
#include "core/model/settings.h"

/// What all stages have in common. A kind of stage is a struct of settings in the namespace `stage`, with:
///
/// - `static constexpr StageInfo info`;
/// - `void describe(OptionBinder &)`, as core/model/settings.h explains;
/// - `double cost(Shape &) const`: its work in floating-point operations, for the time estimate. It updates the shape
///   if it changes it;
/// - `void run(Run &) const`;
/// - if it has any, `channels` or `branches`, as in StageSpec; and if it can need pairs, `bool needsPairs() const`.
namespace alignscope {

class Run;
struct Candidate;

enum class StageRole {
    Selects, ///< Narrows down what a candidate learns from. It comes before all others.
    Normalises, ///< Prepares both sides. It comes next.
    MovesInPlace, ///< Makes a map within features that both sides have, of the rows as the files have them.
    ChangesWidth, ///< Moves the work into a subspace, or out of it.
    Starts, ///< Makes a map without looking at the current one.
    Improves, ///< Goes on from the current map.
    Finishes, ///< Goes on from the current map, and moves both sides into a new space.
    Chooses, ///< Runs branches, and keeps the best.
};

struct StageInfo
{
    std::string_view name;
    std::string_view title;
    StageRole role;
    std::string_view help;
};

/// The size of the problem at some point of a recipe, for estimating work.
struct Shape
{
    Index rows = 0;
    Index width = 0;
    Index fullWidth = 0;
    Index pairs = 0;
};

Shape shapeOf(const Candidate &candidate);

/// A kind of stage, for code that meets it by name.
struct StageType
{
    Description description;
    StageRole role;
    bool takesChannels;
    bool takesBranches;
    bool (*needsPairs)(const StageSpec &);
    double (*cost)(const StageSpec &, Shape &);
    void (*run)(const StageSpec &, Run &);
};

const std::vector<StageType> &stageTypes();

/// These throw OptionError for an unknown kind or option, or a wrong value.
const StageType &stageType(std::string_view name);
Options optionsOf(const StageSpec &spec);

inline StageRole roleOf(const StageSpec &spec)
{
    return stageType(spec.type).role;
}

template <typename Settings>
bool isStage(const StageSpec &spec)
{
    return spec.type == Settings::info.name;
}

/// The typed form of a stage of that kind.
template <typename Settings>
Settings settingsOf(const StageSpec &spec)
{
    auto settings = settingsFrom<Settings>(optionsOf(spec));
    if constexpr (requires { settings.channels; })
        settings.channels = spec.channels;
    if constexpr (requires { settings.branches; })
        settings.branches = spec.branches;
    return settings;
}

/// A stage as a recipe holds it.
template <typename Settings>
StageSpec stageSpec(const Settings &settings, const std::string &label = {})
{
    StageSpec spec{.type = std::string(Settings::info.name), .options = optionValuesOf(settings), .label = label};
    if constexpr (requires { settings.channels; })
        spec.channels = settings.channels;
    if constexpr (requires { settings.branches; })
        spec.branches = settings.branches;
    return spec;
}

inline StageSpec stageSpec(StageSpec spec)
{
    return spec;
}

/// A list of stages, from their settings or their specs.
template <typename... Each>
Stages inOrder(const Each &...each)
{
    return {stageSpec(each)...};
}

/// Of the stages, and of those in their branches.
bool anyStage(const Stages &stages, const std::function<bool(const StageSpec &)> &holds);

/// Each stage's work, never 0.
std::vector<double> stageCosts(const Stages &stages, Shape &shape);
double totalCost(const Stages &stages, Shape &shape);

/// The work of matching `rows` a side; of one decomposition; of a closed-form fit to pairs; and of `count` principal
/// axes of one side.
double matchingCost(const Shape &shape, Index rows);
double judgingCost(const Shape &shape);
double decompositionCost(Index width);
double fittingCost(Index pairs, Index width);
double principalAxesCost(Index rows, Index width, Index count);

} // namespace alignscope
