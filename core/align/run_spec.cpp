#include "core/align/run_spec.h"

#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/align/survey.h"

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

    void describe(OptionBinder &bind)
    {
        const OptionSpec ofSeed = seedOption();
        bind.number(seed, {ofSeed.name, ofSeed.label}, {ofSeed.minimum, ofSeed.maximum}, ofSeed.help).basic();
        bind.number(firstPairs, {"first-pairs", "Pairs to use"}, {0, 1e9},
                    "Use only this many of the first known pairs. By default all.");
        bind.toggle(identical, {"identical", "Shared labels are pairs"}, "Count labels that both sides share as pairs.")
            .basic();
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

Problem problemFor(const RunSpec &spec, Problem given, MappingPtr start)
{
    const RunSettings settings = settingsOfRun(spec);
    given.pairs.resize(std::min<size_t>(given.pairs.size(), settings.firstPairs.value_or(std::ssize(given.pairs))));
    if (settings.identical)
        given.pairs = merged(given.pairs, identicalLabels(*given.source, *given.target));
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
    return recipeFor(spec, !spec.recipe && spec.method == "auto" ? surveyed(problem) : problem.size());
}

} // namespace alignscope
