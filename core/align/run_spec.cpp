#include "core/align/run_spec.h"

#include "core/align/groups.h"
#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/align/survey.h"
#include "core/data/error.h"
#include "core/data/text.h"
#include "core/judge/held_out.h"

#include <algorithm>

namespace alignscope {
namespace {

/// The spec's options that are of runSpecOptions(), or those that are not.
OptionValues optionsOf(const RunSpec &spec, bool own)
{
    OptionValues values = spec.options;
    std::erase_if(values,
                  [&](const auto &option) { return (findOption(runSpecOptions(), option.first) != nullptr) != own; });
    return values;
}

struct RunSettings
{
    Index seed = 0;
    std::optional<Index> firstPairs;
    bool identical = false;
    std::string groups;
    enum class Features { Detect, Same, Different } features = Features::Detect;

    void describe(OptionBinder &bind)
    {
        const OptionSpec ofSeed = seedOption();
        bind.number(seed, {ofSeed.name, ofSeed.label}, {ofSeed.minimum, ofSeed.maximum}, ofSeed.help).basic();
        bind.number(firstPairs, {"first-pairs", "Pairs to use"}, {0, 1e9},
                    "Use only this many of the first known pairs. By default all.");
        bind.toggle(identical, {"identical", "Shared labels are pairs"},
                    "Count labels that both sides share as pairs, but for those of test rows.")
            .basic();
        bind.text(groups, {"groups", "Column of groups"},
                  "A column, such as a class, whose values make weak pairs. Rows with the same value correspond as "
                  "groups. Most rows may lack one.");
        bind.choice(
            features, {"features", "Features"}, {"auto", "same", "different"},
            "Whether column i means the same on both sides, as between two batches. The map then stays in those "
            "features and their units. By default the data decide.");
    }
};

RunSettings settingsOfRun(const RunSpec &spec)
{
    return settingsFrom<RunSettings>({runSpecOptions(), optionsOf(spec, true), "a run"});
}

} // namespace

std::int64_t RunSpec::seed() const
{
    return settingsOfRun(*this).seed;
}

const OptionSpecs &runSpecOptions()
{
    static const OptionSpecs options = describeOptions<RunSettings>();
    return options;
}

Problem problemFor(const RunSpec &spec, Problem given, MappingPtr start, const RowPairs &test)
{
    const RunSettings settings = settingsOfRun(spec);
    given.pairs.resize(std::min<size_t>(given.pairs.size(), settings.firstPairs.value_or(std::ssize(given.pairs))));
    if (settings.identical)
        given.pairs = merged(given.pairs, apartFrom(identicalLabels(*given.source, *given.target), test));
    if (!settings.groups.empty()) {
        std::vector<RowGroups> groups = groupsAcross({given.source.get(), given.target.get()}, settings.groups);
        given.groups = {std::move(groups[0]), std::move(groups[1])};
    }
    given.start = std::move(start);
    return corrected(std::move(given), spec.corrections);
}

Recipe recipeFor(const RunSpec &spec, const ProblemSize &size)
{
    if (!spec.recipe)
        return planRecipe(spec.method, size, optionsOf(spec, false));
    const Recipe recipe = withOptions(*spec.recipe, optionsOf(spec, false));
    return size.resumed ? resumed(recipe) : recipe;
}

Recipe recipeToRun(const RunSpec &spec, const Problem &problem)
{
    using Features = RunSettings::Features;
    const Features features = settingsOfRun(spec).features;
    if (spec.recipe || spec.method != "auto") {
        if (features == Features::Same)
            throw OptionError("only the method auto has maps that stay in the same features");
        return recipeFor(spec, problem.size());
    }
    const auto usePairs = spec.options.find("use-pairs");
    const std::string toldToUsePairs = usePairs == spec.options.end() ? "" : optionText(usePairs->second);
    Problem visible = problem;
    if (toldToUsePairs == "false")
        visible.pairs.clear();
    ProblemSize size = surveyed(visible);
    if (toldToUsePairs == "true" && size.traits.pairs == Traits::Pairs::Random)
        size.traits.pairs = Traits::Pairs::Weak;
    if (features != Features::Detect)
        size.traits.features = features == Features::Same ? Traits::Features::Same : Traits::Features::Different;
    return recipeFor(spec, size);
}

FitResult fit(const Problem &problem, const RunSpec &spec, Observer &observer)
{
    const Recipe recipe = recipeToRun(spec, problem);
    FitResult result = fit(problem, recipe, spec.seed(), observer);
    for (const auto &[name, value] : optionsOf(spec, false)) {
        if (!hasOption(recipe, name))
            result.warnings.push_back(
                concat("--", name, " had no effect: for these data, ", recipe.name, " has no stage with that option"));
    }
    return result;
}

} // namespace alignscope
