#include "core/align/fit.h"

#include "core/align/judging/judge.h"
#include "core/align/one_sided.h"
#include "core/align/outsized.h"
#include "core/align/recipes.h"
#include "core/align/run.h"
#include "core/align/stages/stage.h"
#include "core/align/training_rows.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/error.h"
#include "core/data/text.h"
#include "core/judge/evidence.h"
#include "core/judge/suggestions.h"
#include "core/retrieve/spaces.h"

#include <chrono>

namespace alignscope {
namespace {

std::string suggestionText(const Problem &problem)
{
    std::vector<std::string> labels;
    for (const Index row : suggestRows(*problem.source, sourceRows(problem.pairs), 5))
        labels.push_back(inQuotes(problem.source->labels()[row]));
    return labels.empty() ? "" : concat(" Pairs for ", join(labels, ", "), " would help most.");
}

/// Why a fit may have gone wrong, if the data show a reason that its recipe did not deal with.
std::string outsizedText(const State &state)
{
    const BySide<Outsized> outsized = findOutsized({state.source.set->vectors(), state.target.set->vectors()});
    for (const Side side : bothSides) {
        const Chain &steps = state[side].normalisation;
        if (outsized[side].count() > 0 && (steps.empty() || steps.front().kind != Transform::Kind::Linear))
            return concat(" In the ", sideName(side), ", ", outsized[side].description(),
                          ", which drowns those: if that is not meant, bring the columns to one scale.");
    }
    return {};
}

/// Adds what the user can do about the verdict, and the modes that it speaks of.
void advise(FitResult &result, const State &state, const Problem &problem)
{
    Verdict &verdict = result.verdict;
    if (verdict.modes > 1) {
        result.modes = *state.modes.found;
        result.modes.front().mapping = result.mapping;
        for (const Question &question : questionsAbout(result.modes, problem, 5))
            verdict.questions.push_back(problem.source->labels()[question.source]);
        if (!verdict.questions.empty())
            verdict.advice +=
                concat(" The partners of ", quotedList(verdict.questions), " would tell most, in that order.");
    } else if (verdict.outcome != Verdict::Outcome::Aligned) {
        verdict.advice += suggestionText(problem);
    }
    if (verdict.outcome != Verdict::Outcome::Aligned)
        verdict.advice += outsizedText(state);
    if (result.pairsUsed < std::ssize(problem.pairs))
        verdict.reason += " The known pairs were set aside.";
}

} // namespace

FitResult withMode(FitResult result, size_t mode)
{
    if (mode > 0) {
        std::swap(result.modes.front(), result.modes.at(mode));
        result.mapping = result.modes.front().mapping;
        result.verdict.explained.reset();
    }
    return result;
}

void checkRunnable(const Problem &problem, const Recipe &recipe)
{
    if ((problem.pairs.empty() || !rowSelectionOf(recipe).usePairs) && needsPairs(completed(recipe)))
        throw Error(
            concat(recipe.name, " needs known pairs: give some, or use auto or mmd-orthogonal, which need none"));
    if (problem.start)
        requireWidths(*problem.start, *problem.source, *problem.target);
    for (const EmbeddingSetPtr &set : {problem.source, problem.target}) {
        if (set->rows() < 2)
            throw Error(concat(set->name(), ": one row is too few to learn a map from"));
    }
}

FitResult fit(const Problem &problem, const Recipe &recipe, std::uint64_t seed, Observer &observer)
{
    const auto start = std::chrono::steady_clock::now();
    FitResult result;
    result.recipe = completed(recipe);
    result.seed = seed;
    checkRunnable(problem, result.recipe);

    State state = initialState(problem, result.recipe, seed, result.warnings);
    result.pairsUsed = std::ssize(state.pairs);
    if (result.pairsUsed < std::ssize(problem.pairs)) {
        result.warnings.push_back(
            concat("the ", counted(std::ssize(problem.pairs), "known pair"),
                   " were set aside, as auto does when they fit each other no better than random ones: check "
                   "that they belong to these files, or give --use-pairs"));
    }
    Shape shape = shapeOf(state);
    const double ofStages = totalCost(result.recipe.stages, shape);
    const double untilVerdict = ofStages + completionCost(shape);
    const double total = untilVerdict + judgingCost(shape);
    Run run(std::move(state), seed, observer, total);
    if (problem.start && !resumes(result.recipe)) {
        run.warnings.push_back(
            concat("the map to go on from has no effect: ", recipe.name,
                   " fits the pairs in one step, from no start. Use auto or mmd-net to go on from it"));
    }
    try {
        run.execute(result.recipe.stages, 0, ofStages / total);
        run.beginFinalWork("One-sided maps", ofStages / total, untilVerdict / total);
        const RowPairs fittedPairs = pairsForOneSidedMaps(run.state);
        result.mapping = completeMapping(run.state, fittedPairs);
        run.beginFinalWork("Verdict", untilVerdict / total, 1);
        result.verdict = judge(run.state, result.mapping.forward, fittedPairs, run.random);
        advise(result, run.state, problem);
    } catch (const Cancelled &) {
        const WorkScope unstoppable(std::stop_token{});
        result.stopped = true;
        if (result.mapping.forward.empty())
            result.mapping = completeMappingQuickly(run.bestSoFar());
        result.modes.clear();
        result.verdict = {};
        result.verdict.reason = "The run was stopped early, so its map was not judged.";
        result.verdict.advice = "Let it finish to get a verdict.";
    }
    result.warnings.insert(result.warnings.end(), run.warnings.begin(), run.warnings.end());
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

FitResult fit(const Problem &problem, const Recipe &recipe, std::uint64_t seed)
{
    Observer nobody;
    return fit(problem, recipe, seed, nobody);
}

Mapping runStages(const Problem &problem, const Recipe &recipe, std::uint64_t seed, Observer &observer)
{
    std::vector<std::string> unheard;
    State state = initialState(problem, recipe, seed, unheard);
    Shape shape = shapeOf(state);
    Run run(std::move(state), seed, observer, totalCost(recipe.stages, shape));
    run.execute(recipe.stages);
    return run.state.mapping();
}

Mapping untrainedMapping(const Problem &problem, Recipe recipe)
{
    std::erase_if(recipe.stages, [](const StageSpec &stage) { return roleOf(stage) != StageRole::Normalises; });
    Observer nobody;
    return runStages(problem, recipe, 0, nobody);
}

} // namespace alignscope
