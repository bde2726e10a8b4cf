#include "core/align/run_spec.h"

#include "core/align/methods.h"
#include "core/align/recipes.h"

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

Options ownOptions(const RunSpec &spec)
{
    return {runSpecOptions(), optionsOf(spec, true), "a run"};
}

} // namespace

std::int64_t RunSpec::seed() const
{
    return ownOptions(*this).integer("seed");
}

const OptionSpecs &runSpecOptions()
{
    static const OptionSpecs options{
        seedOption().basic(),
        OptionSpec::integer("first-pairs", "Pairs to use", {}, 0, 1e9,
                            "Use only this many of the first known pairs. By default all."),
        OptionSpec::toggle("identical", "Shared labels are pairs", false,
                           "Count labels that both sides share as pairs.")
            .basic()};
    return options;
}

Problem problemFor(const RunSpec &spec, Problem given, MappingPtr start)
{
    const Options options = ownOptions(spec);
    given.pairs.resize(std::min<size_t>(given.pairs.size(), options.integerOr("first-pairs", std::ssize(given.pairs))));
    if (options.isOn("identical"))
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

} // namespace alignscope
