#pragma once

#include "core/align/corrections.h"
#include "core/align/fit.h"
#include "core/model/recipe.h"

#include <filesystem>
#include <optional>

namespace alignscope {

/// All that a user chooses about one run, in either program.
struct RunSpec
{
    std::string method = "auto";
    OptionValues options = {}; ///< Those that were given: of runSpecOptions(), and of the recipe.
    Corrections corrections = {};
    std::optional<Recipe> recipe = {}; ///< In place of the method.
    /// Where the recipe and the pairs came from, and the map of a run that was only opened. Each may be empty.
    std::filesystem::path recipeFile = {};
    std::filesystem::path pairsFile = {};
    std::filesystem::path mapFile = {};

    std::int64_t seed() const;

    bool operator==(const RunSpec &) const = default;
};

/// The seed, and what is known of the two sides.
const OptionSpecs &runSpecOptions();

/// `given` with the pairs and the groups that the run is to use. `start` is the map that it goes on from, if any. No
/// row of `test` becomes a pair by its label. Throws Error if a side lacks the column of groups.
Problem problemFor(const RunSpec &spec, Problem given, MappingPtr start = {}, const RowPairs &test = {});

/// Throws OptionError for an option that is wrong, or that does not apply.
Recipe recipeFor(const RunSpec &spec, const ProblemSize &size);
/// The same after a look at the data, if the method plans from them. This is the recipe to run.
Recipe recipeToRun(const RunSpec &spec, const Problem &problem);

/// Plans and runs it. The result warns of each option that the plan for these data had no use for.
FitResult fit(const Problem &problem, const RunSpec &spec, Observer &observer);

} // namespace alignscope
