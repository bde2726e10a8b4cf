#include "core/align/fit.h"

#include "core/align/contest.h"
#include "core/align/one_sided.h"
#include "core/align/outsized.h"
#include "core/align/prepare.h"
#include "core/align/recipes.h"
#include "core/align/run.h"
#include "core/align/stages/choose.h"
#include "core/align/stages/stage.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/error.h"
#include "core/data/text.h"
#include "core/judge/rivals.h"
#include "core/judge/suggestions.h"
#include "core/retrieve/spaces.h"

#include <chrono>
#include <utility>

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
std::string outsizedText(const Candidate &candidate, const Problem &problem)
{
    const BySide<Outsized> outsized = findOutsized({problem.source->vectors(), problem.target->vectors()});
    for (const Side side : bothSides) {
        const Chain &steps = candidate[side].normalisation;
        if (outsized[side].count() > 0 && candidate[side].restoration && candidate.map.fitted != Fitted::InPlace
            && (steps.empty() || steps.front().kind != Transform::Kind::Linear))
            return concat(" In the ", sideName(side), ", ", outsized[side].description(),
                          ", which drowns those: if that is not meant, bring the columns to one scale.");
    }
    return {};
}

/// Adds what the user can do about the verdict, and the modes that it speaks of.
void advise(FitResult &result, const Candidate &candidate, const Problem &problem)
{
    Verdict &verdict = result.verdict;
    if (verdict.modes > 1) {
        const auto modeOf = [](const Candidate &one, Mapping mapping) {
            return FoundMode{std::move(mapping), one.matching(probeRows).agreement(), groupFit(one).mmd};
        };
        result.modes = {modeOf(candidate, result.mapping)};
        for (const Candidate &rival : *candidate.rivals.others)
            result.modes.push_back(modeOf(rival, completeMapping(rival)));
        for (const Question &question : questionsAbout(result.modes, problem, 5))
            verdict.questions.push_back(problem.source->labels()[question.source]);
        if (!verdict.questions.empty())
            verdict.advice +=
                concat(" The partners of ", quotedList(verdict.questions), " would tell most, in that order.");
    } else if (verdict.outcome != Verdict::Outcome::Aligned) {
        verdict.advice += suggestionText(problem);
    }
    if (verdict.outcome != Verdict::Outcome::Aligned)
        verdict.advice += outsizedText(candidate, problem);
    if (result.pairsUsed == 0 && !problem.pairs.empty())
        verdict.reason += " The known pairs were set aside.";
}

/// Takes each rival through the stages that followed the search, and drops those that end as another map.
void finishRivals(Run &run)
{
    Rivals &rivals = run.candidate.rivals;
    if (rivals.missedStages.empty())
        return;
    std::vector<Candidate> finished;
    std::vector known{run.candidate.matching(probeRows)};
    for (Candidate rival : *rivals.others) {
        rival.pairs = run.candidate.pairs;
        rival = run.aside(std::move(rival), rivals.missedStages);
        Matching matching = rival.matching(probeRows);
        if (std::ranges::none_of(known,
                                 [&](const Matching &one) { return matching.shareAlsoIn(one) > shareOfOneMode; })) {
            known.push_back(std::move(matching));
            finished.push_back(std::move(rival));
        }
    }
    rivals.others = std::make_shared<const std::vector<Candidate>>(std::move(finished));
    rivals.missedStages.clear();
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
    if ((problem.pairs.empty() || !rowSelectionOf(recipe).usePairs) && problem.groups.source.empty()
        && needsPairs(completed(recipe)))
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

    Candidate candidate(prepare(problem, result.recipe, seed, result.warnings));
    result.pairsUsed = std::ssize(candidate.pairs);
    Shape shape = shapeOf(candidate);
    const double ofStages = totalCost(result.recipe.stages, shape);
    const double untilVerdict = ofStages + completionCost(shape);
    const double total = untilVerdict + judgingCost(shape);
    Run run(std::move(candidate), seed, observer, total);
    if (problem.start && !resumes(result.recipe)) {
        run.warnings.push_back(
            concat("the map to go on from has no effect: ", recipe.name,
                   " fits the pairs in one step, from no start. Use auto or mmd-net to go on from it"));
    }
    bool mapped = false;
    try {
        const Stages &stages = result.recipe.stages;
        const stage::Choose choice = isOneChoice(stages) ? settingsOf<stage::Choose>(stages.front()) : stage::Choose();
        Contest contest(run, choice.folds);
        if (choice.branches.empty())
            contest.ofOne(stages, 0, ofStages / total);
        else
            contest.among(choice.branches, 0, ofStages / total);
        if (run.candidate.pairs.empty() && std::exchange(result.pairsUsed, 0) > 0)
            run.warnings.push_back(
                concat("the ", counted(std::ssize(problem.pairs), "known pair"),
                       " were set aside, as auto does when they fit each other no better than random ones: check "
                       "that they belong to these files, or give --use-pairs"));
        run.beginFinalWork("One-sided maps", ofStages / total, untilVerdict / total);
        result.mapping = completeMapping(run.candidate);
        mapped = true;
        run.beginFinalWork("Verdict", untilVerdict / total, 1);
        finishRivals(run);
        result.verdict =
            contest.verdict(result.mapping.forward, stages.front().label.empty() ? recipe.name : stages.front().label);
        advise(result, run.candidate, problem);
    } catch (const Cancelled &) {
        const WorkScope unstoppable(std::stop_token{});
        result.stopped = true;
        if (!mapped)
            result.mapping = completeMappingQuickly(run.bestSoFar());
        result.modes.clear();
        result.verdict = {};
        result.verdict.sameFeatures = run.candidate.map.fitted == Fitted::InPlace;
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
    Candidate candidate(prepare(problem, recipe, seed, unheard));
    Shape shape = shapeOf(candidate);
    Run run(std::move(candidate), seed, observer, totalCost(recipe.stages, shape));
    run.execute(recipe.stages);
    return run.candidate.mapping();
}

Mapping untrainedMapping(const Problem &problem, Recipe recipe)
{
    std::erase_if(recipe.stages, [](const StageSpec &stage) { return roleOf(stage) != StageRole::Normalises; });
    Observer nobody;
    return runStages(problem, recipe, 0, nobody);
}

} // namespace alignscope
