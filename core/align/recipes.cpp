#include "core/align/recipes.h"

#include "core/align/stages/stage.h"
#include "core/data/error.h"
#include "core/data/text.h"

#include <algorithm>

namespace alignscope {
namespace {

using Visitor = std::function<void(const Description &, OptionValues &)>;

void visit(Stages &stages, const Visitor &visitor)
{
    for (StageSpec &stage : stages) {
        visitor(stageType(stage.type).description, stage.options);
        for (ChannelSpec &channel : stage.channels)
            visitor(channelType(channel.type).description, channel.options);
        for (Stages &branch : stage.branches)
            visit(branch, visitor);
    }
}

void visit(Recipe &recipe, const Visitor &visitor)
{
    visit(recipe.stages, visitor);
    visitor(runDescription(), recipe.options);
}

void checkStructure(const Stages &stages, bool outermost)
{
    if (stages.empty())
        throw OptionError("a recipe, and each of its branches, needs at least one stage");
    for (const StageSpec &stage : stages) {
        const StageType &type = stageType(stage.type);
        if (stage.type == "normalise" && (!outermost || &stage != &stages.front()))
            throw OptionError("normalise can only be a recipe's first stage");
        if (type.takesChannels == stage.channels.empty())
            throw OptionError(
                concat("the stage ", stage.type, type.takesChannels ? " needs" : " takes no", " channels"));
        if (type.takesBranches == stage.branches.empty())
            throw OptionError(
                concat("the stage ", stage.type, type.takesBranches ? " needs" : " takes no", " branches"));
        for (const Stages &branch : stage.branches)
            checkStructure(branch, false);
    }
}

bool needsPairs(const Stages &stages)
{
    return std::any_of(stages.begin(), stages.end(), [](const StageSpec &stage) {
        const StageType &type = stageType(stage.type);
        const bool onlyPairedChannels = type.takesChannels
            && std::all_of(stage.channels.begin(), stage.channels.end(),
                           [](const ChannelSpec &channel) { return channelType(channel.type).needsPairs; });
        return onlyPairedChannels || (type.needsPairs && type.needsPairs(optionsOf(stage)))
            || std::any_of(stage.branches.begin(), stage.branches.end(),
                           [](const Stages &branch) { return needsPairs(branch); });
    });
}

} // namespace

const Description &runDescription()
{
    static const Description description{
        "run",
        "Rows",
        "Which rows a run learns from. The map that it makes applies to all.",
        {OptionSpec::integer("training-rows", "Training rows", 20000, 2, 1e9,
                             "Learn from at most this many rows of each side, and from all pairs."),
         OptionSpec::choice("row-order", "Order of rows", {"frequency", "arbitrary"},
                            "Files are taken to run from the most frequent word down, and their first rows are used "
                            "most. Choose arbitrary to draw rows at random, as for a file sorted by name or topic.")}};
    return description;
}

Recipe completed(Recipe recipe)
{
    checkStructure(recipe.stages, true);
    visit(recipe, [](const Description &description, OptionValues &values) {
        values = Options(description.options, values, description.name).values();
    });
    return recipe;
}

bool needsPairs(const Recipe &recipe)
{
    return needsPairs(recipe.stages);
}

Recipe resumed(Recipe recipe)
{
    Stages &stages = recipe.stages;
    const auto improves = [](const StageSpec &stage) {
        return stage.type == "match" || stage.type == "refine" || stage.type == "finish";
    };
    if (std::none_of(stages.begin(), stages.end(), improves))
        return recipe;
    std::erase_if(stages, [&](const StageSpec &stage) { return !improves(stage) && stage.type != "normalise"; });
    stages.insert(std::find_if(stages.begin(), stages.end(), improves), {"resume"});
    return recipe;
}

bool hasOption(const Recipe &recipe, std::string_view name)
{
    const std::vector<OptionGroup> groups = optionGroups(recipe);
    return std::any_of(groups.begin(), groups.end(),
                       [&](const OptionGroup &group) { return group.values.contains(name); });
}

Recipe withOptions(Recipe recipe, const OptionValues &options)
{
    for (const auto &option : options) {
        bool found = false;
        visit(recipe, [&](const Description &description, OptionValues &values) {
            if (const OptionSpec *spec = findOption(description.options, option.first)) {
                values[option.first] = spec->checked(option.second);
                found = true;
            }
        });
        if (!found)
            throw OptionError(concat("the option ", option.first, " does not apply to ", recipe.name));
    }
    return recipe;
}

std::vector<OptionGroup> optionGroups(const Recipe &recipe)
{
    Recipe full = completed(recipe);
    std::vector<OptionGroup> groups;
    visit(full, [&](const Description &description, const OptionValues &values) {
        if (std::none_of(groups.begin(), groups.end(),
                         [&](const OptionGroup &group) { return group.description == &description; }))
            groups.push_back({&description, values});
    });
    return groups;
}

std::vector<const Description *> allDescriptions()
{
    std::vector<const Description *> all{&runDescription()};
    for (const StageType &type : stageTypes())
        all.push_back(&type.description);
    for (const ChannelType &type : channelTypes())
        all.push_back(&type.description);
    return all;
}

} // namespace alignscope
