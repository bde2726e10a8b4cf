#include "core/align/fit.h"

#include "core/align/judging/evidence.h"
#include "core/align/judging/judge.h"
#include "core/align/judging/suggestions.h"
#include "core/align/one_sided.h"
#include "core/align/recipes.h"
#include "core/align/run.h"
#include "core/align/stages/stage.h"
#include "core/compute/rows.h"
#include "core/compute/scheduler.h"
#include "core/data/error.h"
#include "core/data/text.h"
#include "core/retrieve/spaces.h"

#include <chrono>
#include <numeric>

namespace alignscope {
namespace {

/// Chooses a side's training rows, appends the paired rows that are not among them, and renumbers that column of the
/// pairs to match.
WorkingSide selectRows(const EmbeddingSetPtr &owner, const RowSelection &selection, Random &random, RowPairs &pairs,
                       Index RowPair::*column)
{
    const EmbeddingSet &set = *owner;
    if (set.dimensions() > widestFit)
        throw Error(concat(set.name(), ": ", counted(set.dimensions(), "dimension"),
                           ", beyond the limit of 16,384 for a fit: reduce them first"));
    WorkingSide side;
    side.fileWidth = set.dimensions();
    side.trainingRows = std::min(set.rows(), selection.trainingRows);
    Indices rows(side.trainingRows);
    if (selection.order == RowSelection::Order::Arbitrary)
        rows = random.sample(set.rows(), side.trainingRows);
    else
        std::iota(rows.begin(), rows.end(), 0);

    std::unordered_map<Index, Index> placeOfRow;
    for (Index place = 0; place < side.trainingRows; ++place)
        placeOfRow[rows[place]] = place;
    for (RowPair &pair : pairs) {
        const auto [entry, isNew] = placeOfRow.emplace(pair.*column, std::ssize(rows));
        if (isNew)
            rows.push_back(pair.*column);
        pair.*column = entry->second;
    }
    const bool allInOrder = std::ssize(rows) == set.vectors().rows() && std::is_sorted(rows.begin(), rows.end());
    side.working = side.full = allInOrder && set.ownVectors() != nullptr
        ? std::shared_ptr<const Matrix>(owner, set.ownVectors())
        : std::make_shared<const Matrix>(gather(set.vectors(), rows));
    return side;
}

State initialState(const Problem &problem, const Recipe &recipe, std::uint64_t seed)
{
    const auto selection = settingsFrom<RowSelection>({runDescription().options, recipe.options, "a recipe"});
    Random random = Random(seed).fork();
    State state;
    state.pairs = problem.pairs;
    state.pairs.insert(state.pairs.end(), problem.rejected.begin(), problem.rejected.end());
    state.source = selectRows(problem.source, selection, random, state.pairs, &RowPair::source);
    state.target = selectRows(problem.target, selection, random, state.pairs, &RowPair::target);
    state.rejected.assign(state.pairs.begin() + std::ssize(problem.pairs), state.pairs.end());
    std::sort(state.rejected.begin(), state.rejected.end());
    state.pairs.resize(problem.pairs.size());
    if (problem.start) {
        state.start = problem.start;
        state.source.raw = state.source.full;
        state.target.raw = state.target.full;
    }
    state.setMap(Matrix::Identity(state.source.width(), state.target.width()).eval());
    return state;
}

std::string suggestionText(const Problem &problem)
{
    std::vector<std::string> labels;
    for (const Index row : suggestRows(*problem.source, sourceRows(problem.pairs), 5))
        labels.push_back(inQuotes(problem.source->labels()[row]));
    return labels.empty() ? "" : concat(" Pairs for ", join(labels, ", "), " would help most.");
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
    if (problem.pairs.empty() && needsPairs(completed(recipe)))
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
    result.pairsUsed = std::ssize(problem.pairs);
    checkRunnable(problem, result.recipe);

    State state = initialState(problem, result.recipe, seed);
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
        result.mapping = completeMapping(run.state);
        run.beginFinalWork("Verdict", untilVerdict / total, 1);
        result.verdict = judge(run.state, run.random);
        if (result.verdict.outcome != Verdict::Outcome::Aligned)
            result.verdict.advice += suggestionText(problem);
    } catch (const Cancelled &) {
        const WorkScope unstoppable(std::stop_token{});
        result.stopped = true;
        if (result.mapping.forward.empty())
            result.mapping = completeMappingQuickly(run.bestSoFar());
        result.verdict = {};
        result.verdict.reason = "The run was stopped early, so its map was not judged.";
        result.verdict.advice = "Let it finish to get a verdict.";
    }
    result.warnings = std::move(run.warnings);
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
    State state = initialState(problem, recipe, seed);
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
