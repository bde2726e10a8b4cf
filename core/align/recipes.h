#pragma once

#include "core/model/recipe.h"

/// Checking and editing recipes against the descriptions of their stages and channels.
namespace alignscope {

/// The options that concern a whole run: those of Recipe::options.
const Description &runDescription();

/// The recipe with every default written out. Throws OptionError for anything in it that is wrong.
Recipe completed(Recipe recipe);

bool needsPairs(const Recipe &recipe);

/// The recipe with `resume` in place of the stages that find a start. One that has no others stays as it is.
Recipe resumed(Recipe recipe);

bool hasOption(const Recipe &recipe, std::string_view name);

/// Sets each option wherever the recipe has it. Throws OptionError if that is nowhere, or for a wrong value.
Recipe withOptions(Recipe recipe, const OptionValues &options);

/// One kind of stage or channel that a recipe uses, with the values that it has at its first use.
struct OptionGroup
{
    const Description *description = nullptr;
    OptionValues values;
};

/// In the order of first use, with the run's own options last.
std::vector<OptionGroup> optionGroups(const Recipe &recipe);

/// Every kind of stage and channel, and the run's own options.
std::vector<const Description *> allDescriptions();

} // namespace alignscope
