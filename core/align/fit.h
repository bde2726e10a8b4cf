#pragma once

#include "core/align/observer.h"
#include "core/judge/modes.h"
#include "core/judge/verdict.h"
#include "core/model/problem.h"
#include "core/model/recipe.h"
#include "core/model/space_record.h"

namespace alignscope {

struct FitResult
{
    Mapping mapping;
    Recipe recipe; ///< With every default written out.
    std::uint64_t seed = 0;
    Index pairsUsed = 0;
    Verdict verdict;
    bool stopped = false; ///< The run was stopped early, and `mapping` is the best that it had.
    double seconds = 0;
    std::vector<std::string> warnings;
    FoundModes modes = {}; ///< If the verdict counts several: the chosen map, and then its rivals, best first.
    SpaceRecords fittedOn = {}; ///< Left to the caller, who has the sides as their files hold them: see recordSpaces().
};

/// The result as if that one of its modes had been chosen.
FitResult withMode(FitResult result, size_t mode);

/// A fit holds several width × width matrices, and decomposes them.
constexpr Index widestFit = 16384;

/// Throws OptionError if the recipe is wrong, and Error if it cannot run on this problem.
void checkRunnable(const Problem &problem, const Recipe &recipe);

/// Runs a recipe on the calling thread. The result depends only on the problem, the recipe and the seed.
/// A stop requested through the thread's WorkScope ends it early, with a result.
FitResult fit(const Problem &problem, const Recipe &recipe, std::uint64_t seed, Observer &observer);
FitResult fit(const Problem &problem, const Recipe &recipe, std::uint64_t seed = 0);

/// Only the stages: no one-sided maps and no verdict. A stop throws Cancelled.
Mapping runStages(const Problem &problem, const Recipe &recipe, std::uint64_t seed, Observer &observer);

/// Both sides as a recipe's first stage leaves them, not yet aligned: the picture before training.
Mapping untrainedMapping(const Problem &problem, Recipe recipe);

} // namespace alignscope
