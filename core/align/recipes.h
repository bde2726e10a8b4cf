#pragma once

#include "core/model/recipe.h"
#include "core/model/settings.h"

/// Checking and editing recipes against the descriptions of their stages and channels.
namespace alignscope {

/// The options that concern a whole run: those of Recipe::options.
struct RowSelection
{
    enum class Order { Detect, Frequency, Arbitrary, WordsFirst };

    Index trainingRows = 20000;
    Order order = Order::Detect;
    bool usePairs = true;

    void describe(OptionBinder &bind);
};
const Description &runDescription();
RowSelection rowSelectionOf(const Recipe &recipe);

/// The recipe with every default written out. Throws OptionError for anything in it that is wrong.
Recipe completed(Recipe recipe);

/// Whether the stages are one `choose`, each of whose branches is a whole candidate.
bool isOneChoice(const Stages &stages);

bool needsPairs(const Recipe &recipe);

/// The recipe with `resume` in place of the stages that find a start. One that has it already, or has no stage that
/// improves a map, stays as it is.
Recipe resumed(Recipe recipe);
/// Whether a map to go on from has any effect on it.
bool resumes(const Recipe &recipe);

/// The recipe without whatever changes or moves the target, so that it learns one linear map between the vectors as
/// they are.
Recipe withTargetUntouched(Recipe recipe);

/// A key is an option's name, or STAGE.NAME to aim it at some stages and all that they hold. STAGE is a label, a kind
/// of stage, or the place of a stage in the recipe, from 1. In a recipe that is one choice, places count within each
/// candidate, and the label of a candidate's first stage names all its stages.
bool hasOption(const Recipe &recipe, std::string_view key);

/// The description of the option that a key sets. Null if no stage or channel has it.
const OptionSpec *findRecipeOption(std::string_view key);

/// Sets each option wherever its key reaches; aimed keys win. Throws OptionError if that is nowhere, or for a wrong
/// value.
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
