#include "core/align/recipes.h"

#include "core/align/stages/stages.h"
#include "core/data/error.h"
#include "core/data/text.h"

#include <algorithm>

namespace alignscope {
namespace {

using Visitor = std::function<void(const Description &, OptionValues &)>;

/// An option's key, split at its last dot.
struct OptionKey
{
    explicit OptionKey(std::string_view key)
        : name(key.substr(key.rfind('.') + 1)), aim(key.substr(0, std::max(key.size() - name.size(), size_t{1}) - 1))
    {
    }

    std::string name;
    std::string_view aim; ///< Empty for the whole recipe.
};

/// Visits the stages that `aim` names, with all that they hold. An empty aim names all.
void visit(StageSpec &stage, std::string_view aim, const Visitor &visitor)
{
    if (aim == stage.label || aim == stage.type)
        aim = {};
    if (aim.empty()) {
        visitor(stageType(stage.type).description, stage.options);
        for (ChannelSpec &channel : stage.channels)
            visitor(channelType(channel.type).description, channel.options);
    }
    for (Stages &branch : stage.branches) {
        const bool named = isStage<stage::Choose>(stage) && !branch.empty() && aim == branch.front().label;
        for (StageSpec &inner : branch)
            visit(inner, named ? "" : aim, visitor);
    }
}

void visit(Recipe &recipe, std::string_view aim, const Visitor &visitor)
{
    const auto byPlace = [&](Stages &stages) {
        for (size_t place = 0; place < stages.size(); ++place)
            visit(stages[place], aim == std::to_string(place + 1) ? "" : aim, visitor);
    };
    const bool isPlace = !aim.empty() && std::isdigit(static_cast<unsigned char>(aim.front())) != 0;
    if (isPlace && isOneChoice(recipe.stages))
        std::ranges::for_each(recipe.stages.front().branches, byPlace);
    else
        byPlace(recipe.stages);
    if (aim.empty())
        visitor(runDescription(), recipe.options);
}

/// "1 normalise, 2 refine (sharpen)".
std::string stageList(const Recipe &recipe)
{
    std::vector<std::string> names;
    for (const StageSpec &stage : isOneChoice(recipe.stages) ? recipe.stages.front().branches.front() : recipe.stages)
        names.push_back(concat(names.size() + 1, ' ', stage.type, stage.label.empty() ? "" : " (" + stage.label + ')'));
    return join(names, ", ");
}

void checkStructure(const Stages &stages, bool outermost)
{
    if (stages.empty())
        throw OptionError("a recipe, and each of its branches, needs at least one stage");
    bool prepared = !outermost;
    for (const StageSpec &stage : stages) {
        const StageType &type = stageType(stage.type);
        if (prepared
            && (type.role == StageRole::Normalises || type.role == StageRole::Selects
                || type.role == StageRole::MovesInPlace))
            throw OptionError(stage.type + " can only be the first stage of a recipe, or of a candidate in choose");
        prepared = prepared || type.role != StageRole::Selects;
        if (type.takesChannels == stage.channels.empty())
            throw OptionError(
                concat("the stage ", stage.type, type.takesChannels ? " needs" : " takes no", " channels"));
        if (type.takesBranches == stage.branches.empty())
            throw OptionError(
                concat("the stage ", stage.type, type.takesBranches ? " needs" : " takes no", " branches"));
        for (const Stages &branch : stage.branches)
            checkStructure(branch, outermost && isOneChoice(stages));
    }
}

bool improvesAMap(const StageSpec &stage)
{
    return roleOf(stage) == StageRole::Improves || roleOf(stage) == StageRole::Finishes;
}

void resumeIn(Stages &stages)
{
    if (std::any_of(stages.begin(), stages.end(), improvesAMap)) {
        std::erase_if(stages, [](const StageSpec &stage) {
            return !improvesAMap(stage) && roleOf(stage) != StageRole::Normalises
                && roleOf(stage) != StageRole::Selects;
        });
        stages.insert(std::find_if(stages.begin(), stages.end(), improvesAMap), stageSpec(stage::Resume{}));
        return;
    }
    // All training is inside a choice. Its branches each go on from the map, and later stages from theirs.
    const auto choice = std::find_if(stages.begin(), stages.end(),
                                     [](const StageSpec &stage) { return anyStage({stage}, improvesAMap); });
    if (choice != stages.end()) {
        for (Stages &branch : choice->branches)
            resumeIn(branch);
    }
}

void keepTargetUntouched(Stages &stages)
{
    std::erase_if(stages, [](const StageSpec &stage) {
        const StageRole role = roleOf(stage);
        return role == StageRole::Normalises || role == StageRole::ChangesWidth || role == StageRole::Finishes;
    });
    for (StageSpec &spec : stages) {
        if (isStage<stage::Refine>(spec)) {
            auto refine = settingsOf<stage::Refine>(spec);
            refine.fit = Fit::Orthogonal;
            spec = stageSpec(refine, spec.label);
        }
        for (Stages &branch : spec.branches)
            keepTargetUntouched(branch);
    }
}

} // namespace

void RowSelection::describe(OptionBinder &bind)
{
    bind.number(trainingRows, {"training-rows", "Training rows"}, {2, 1e9},
                "Learn from at most this many rows of each side, and from all pairs.");
    bind.choice(order, {"row-order", "Order of rows"}, {"auto", "frequency", "arbitrary", "words-first"},
                "With frequency, a file runs from the most frequent word down, and its first rows are used most. "
                "Arbitrary draws rows at random. Auto does that where rows that follow each other are alike, as in a "
                "file sorted by class or name. Words-first takes a tokenizer's whole lower-case words before its other "
                "tokens.");
    bind.toggle(usePairs, {"use-pairs", "Use the known pairs"},
                "Auto sets pairs aside, and says so, if they fit each other no better than random ones. Given "
                "outright, this keeps them. Pairs that are not used still judge the map.");
}

const Description &runDescription()
{
    static const Description description{"run", "Rows",
                                         "Which rows a run learns from. The map that it makes applies to all.",
                                         describeOptions<RowSelection>()};
    return description;
}

RowSelection rowSelectionOf(const Recipe &recipe)
{
    return settingsFrom<RowSelection>({runDescription().options, recipe.options, "a recipe"});
}

Recipe completed(Recipe recipe)
{
    checkStructure(recipe.stages, true);
    visit(recipe, {}, [](const Description &description, OptionValues &values) {
        values = Options(description.options, values, description.name).values();
    });
    return recipe;
}

bool isOneChoice(const Stages &stages)
{
    return stages.size() == 1 && isStage<stage::Choose>(stages.front()) && !stages.front().branches.empty();
}

bool needsPairs(const Recipe &recipe)
{
    return anyStage(recipe.stages, [](const StageSpec &stage) { return stageType(stage.type).needsPairs(stage); });
}

Recipe resumed(Recipe recipe)
{
    if (!resumes(recipe))
        resumeIn(recipe.stages);
    return recipe;
}

bool resumes(const Recipe &recipe)
{
    return anyStage(recipe.stages, [](const StageSpec &spec) {
        return isStage<stage::Resume>(spec) && settingsOf<stage::Resume>(spec).from == stage::Resume::From::Given;
    });
}

Recipe withTargetUntouched(Recipe recipe)
{
    keepTargetUntouched(recipe.stages);
    return recipe;
}

bool hasOption(const Recipe &recipe, std::string_view key)
{
    const OptionKey parts(key);
    Recipe copy = recipe;
    bool found = false;
    visit(copy, parts.aim, [&](const Description &description, const OptionValues &) {
        found = found || findOption(description.options, parts.name) != nullptr;
    });
    return found;
}

const OptionSpec *findRecipeOption(std::string_view key)
{
    for (const Description *description : allDescriptions()) {
        if (const OptionSpec *spec = findOption(description->options, OptionKey(key).name))
            return spec;
    }
    return nullptr;
}

Recipe withOptions(Recipe recipe, const OptionValues &options)
{
    std::vector<std::pair<OptionKey, OptionValue>> changes;
    for (const auto &[key, value] : options) {
        if (!hasOption(recipe, key)) {
            throw OptionError(concat("the option ", key, " does not apply to ", recipe.name,
                                     OptionKey(key).aim.empty() ? "" : ", whose stages are " + stageList(recipe)));
        }
        changes.emplace_back(key, value);
    }
    // From the widest aim to the narrowest: the whole recipe, a kind of stage, one stage.
    const auto narrowness = [](const auto &change) {
        const auto isAim = [&](const StageType &type) { return type.description.name == change.first.aim; };
        return change.first.aim.empty() ? 0 : std::any_of(stageTypes().begin(), stageTypes().end(), isAim) ? 1 : 2;
    };
    std::ranges::stable_sort(changes, {}, narrowness);
    for (const auto &change : changes) {
        visit(recipe, change.first.aim, [&](const Description &description, OptionValues &values) {
            if (const OptionSpec *spec = findOption(description.options, change.first.name))
                values[spec->name] = spec->checked(change.second);
        });
    }
    return recipe;
}

std::vector<OptionGroup> optionGroups(const Recipe &recipe)
{
    Recipe full = completed(recipe);
    std::vector<OptionGroup> groups;
    visit(full, {}, [&](const Description &description, const OptionValues &values) {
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
