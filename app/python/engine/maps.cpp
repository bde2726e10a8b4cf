#include "app/python/engine/inputs.h"
#include "app/python/engine/module.h"
#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/align/run_record.h"
#include "core/data/text.h"
#include "core/io/stored/map_file.h"
#include "core/io/stored/recipe_file.h"
#include "core/io/stored/space_record_file.h"
#include "core/io/stored/verdict_json.h"
#include "core/workflow/apply_map.h"
#include "core/workflow/evaluation_json.h"
#include "core/workflow/search.h"

#include <chrono>

namespace alignscope::python {
namespace {

Json scalarsJson(const std::vector<Scalar> &scalars)
{
    Json object = Json::object();
    for (const Scalar &scalar : scalars)
        object[scalar.name] = scalar.value;
    return object;
}

/// Keeps the curves, and hands each step to the callback, which returns whether to go on.
class CallObserver : public Observer
{
public:
    CallObserver(Call &call, nb::handle callback, bool scores)
        : m_call(call), m_callback(callback), m_calls(!callback.is_none()), m_scores(scores)
    {
    }

    bool wantsScores() const override { return m_scores; }

    void stepped(const StepReport &step) override
    {
        progressed(step);
        m_log.addStep(step, std::chrono::duration<double>(std::chrono::steady_clock::now() - m_start).count());
        if (!m_calls)
            return;
        bool goesOn = true;
        m_call.onCaller([&] {
            goesOn = nb::cast<bool>(m_callback(step.step, textOf(step.stage), step.progress,
                                               objectOf(scalarsJson(step.losses)), objectOf(scalarsJson(step.scores))));
        });
        if (!goesOn)
            m_call.requestStop();
    }

    void progressed(const StepReport &step) override { m_call.setProgress(step.stage, step.progress); }

    /// Each curve as a list of [step, value].
    Json curves() const
    {
        Json all = Json::object();
        for (const RunLog::Series &series : m_log.training) {
            for (const RunLog::Sample &sample : series.samples)
                all[series.name].push_back({sample.moment.step, sample.value});
        }
        return all;
    }

private:
    Call &m_call;
    nb::handle m_callback;
    bool m_calls;
    bool m_scores;
    RunLog m_log;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

/// `recipe` is None, JSON as str, or a file's name as bytes.
RunSpec makeSpec(const std::string &method, const Keywords &keywords, nb::handle recipe, const std::string &encoding)
{
    RunSpec spec{optionText(methodOption().checked(method))};
    for (const auto &[name, text] : keywords) {
        const OptionSpec *own = findOption(runSpecOptions(), name);
        const OptionSpec *option = own != nullptr ? own : findRecipeOption(name);
        spec.options[name] = option != nullptr ? option->checked(text) : text;
    }
    if (recipe.is_none())
        return spec;
    if (method != "auto")
        throw OptionError("give either --method or --recipe, not both");
    spec.recipe =
        nb::isinstance<nb::bytes>(recipe) ? readRecipe(bytesOf(recipe), encoding) : parseRecipe(bytesOf(recipe));
    completed(*spec.recipe);
    return spec;
}

std::vector<LabelPair> labelPairsOf(Call &call, const Pairs &pairs, const Problem &problem)
{
    std::vector<LabelPair> labels;
    for (const RowPair &rows : pairs.lookUpIn(call, *problem.source, *problem.target).pairs)
        labels.push_back({problem.source->labels()[rows.source], problem.target->labels()[rows.target]});
    return labels;
}

/// Returns the result, its curves, and its scores on the test pairs or None.
nb::tuple fitMap(Call &call, RunSpec spec, Rows &source, Rows &target, const Pairs &known, const Pairs &testPairs,
                 const Pairs &accepted, const Pairs &rejected, const FitResult *start, nb::handle callback,
                 bool withScores)
{
    CallObserver observer(call, callback, withScores);
    FitResult result;
    Json scores;
    call.run("Fitting", [&] {
        const SpaceRecords ofStart = start != nullptr ? start->fittedOn : SpaceRecords();
        Problem given{source.takeSet(call, Side::Source, ofStart), target.takeSet(call, Side::Target, ofStart), {}};
        given.pairs = known.lookUpIn(call, *given.source, *given.target).pairs;
        const auto identical = spec.options.find("identical");
        if (identical != spec.options.end() && std::get<bool>(identical->second)
            && identicalLabels(*given.source, *given.target).empty())
            call.warn({"--identical adds no pairs: the two sides share no label"});
        spec.corrections = {labelPairsOf(call, accepted, given), labelPairsOf(call, rejected, given)};
        const Lexicon test =
            withoutAccepted(testPairs.lookUpIn(call, *given.source, *given.target), spec.corrections, given);
        const Problem problem = problemFor(
            spec, given, start != nullptr ? std::make_shared<const Mapping>(start->mapping) : nullptr, test.pairs);
        SpaceRecords fittedOn = recordSpaces(*given.source, *given.target);
        result = fit(problem, spec, observer);
        result.fittedOn = std::move(fittedOn);
        if (!test.pairs.empty() && !WorkScope::current().stopToken().stop_requested()) {
            const Search search(result.mapping, result.verdict, problem.source, problem.target);
            scores = evaluationJson(evaluateRanks(search.space, test, search.rule), search.rule);
        }
    });
    call.warn(result.warnings);
    return nb::make_tuple(std::move(result), objectOf(observer.curves()), objectOf(scores));
}

nb::object summaryOf(const FitResult &result)
{
    const Verdict &verdict = result.verdict;
    Json summary{{"method", result.recipe.name},
                 {"seconds", result.seconds},
                 {"pairs_used", result.pairsUsed},
                 {"seed", result.seed},
                 {"verdict", verdict.name()},
                 {"reason", verdict.reason},
                 {"advice", verdict.advice},
                 {"evidence", verdict.evidence},
                 {"stopped", result.stopped},
                 {"recipe", parseJson(recipeText(result.recipe))},
                 {"source_dimensions", result.mapping.sourceWidth},
                 {"target_dimensions", result.mapping.targetWidth}};
    summary["fitted_on"] = spaceRecordsJson(result.fittedOn);
    summary.update(findingsOf(verdict));
    return objectOf(summary);
}

FitResult loadMap(Call &call, nb::handle file)
{
    const Path path = bytesOf(file);
    FitResult result;
    call.run("Reading " + path.filename().string(), [&] {
        SavedMap saved = readMap(path);
        result.mapping = std::move(saved.mapping);
        result.recipe = std::move(saved.recipe);
        result.seed = saved.seed;
        result.verdict = std::move(saved.verdict);
        result.fittedOn = std::move(saved.fittedOn);
    });
    return result;
}

/// Gives a map that was loaded the other modes back, which its file does not keep.
FitResult withRivals(FitResult result, const nb::list &rivals)
{
    result.modes.assign(rivals.empty() ? 0 : 1, {result.mapping});
    for (const nb::handle rival : rivals)
        result.modes.push_back({nb::cast<const FitResult &>(rival).mapping});
    return result;
}

void saveMap(const FitResult &result, Call &call, nb::handle file)
{
    const Path path = bytesOf(file);
    call.run("Writing " + path.filename().string(), [&] {
        checkOutput(path, {});
        writeMap(path, result);
    });
}

nb::object transformRows(const FitResult &result, Call &call, const FloatRows &rows, nb::handle name,
                         const nb::list &columns, const Keywords &keywords)
{
    std::vector<std::string> dimensionNames;
    for (const nb::handle column : columns)
        dimensionNames.push_back(bytesOf(column));
    const auto settings = settingsWith<ApplySettings>(keywords);
    const std::string called = bytesOf(name);
    double perRow = 0;
    for (const Transform &step : settings.chain(result.mapping))
        perRow += 2 * static_cast<double>(step.values.size()) + 20 * static_cast<double>(rows.shape(1));
    MappedRows mapped;
    call.run("Mapping", perRow * static_cast<double>(rows.shape(0)), [&] {
        mapped = applyToRows(result.mapping, settings, viewOf(rows), called, result.fittedOn, dimensionNames);
    });
    call.warn(warningsAboutMap("map", result.verdict));
    call.warn(mapped.warnings);
    return arrayOf(std::move(mapped.rows));
}

} // namespace

void bindMaps(nb::module_ &module)
{
    using namespace nb::literals;
    nb::class_<RunSpec>(module, "RunSpec")
        .def(
            "__init__",
            [](RunSpec *self, const std::string &method, const Keywords &keywords, nb::handle recipe,
               const std::string &encoding) { new (self) RunSpec(makeSpec(method, keywords, recipe, encoding)); },
            "method"_a, "keywords"_a, "recipe"_a.none(), "encoding"_a);
    nb::class_<FitResult>(module, "FitResult")
        .def("summary", summaryOf)
        .def("modes_held", [](const FitResult &result) { return std::max<size_t>(result.modes.size(), 1); })
        .def("with_mode", withMode)
        .def("with_rivals", withRivals)
        .def("save", saveMap)
        .def("transform", transformRows);
    module.def("load", loadMap);
    module.def("fit", fitMap, "call"_a, "spec"_a, "source"_a, "target"_a, "known"_a, "test"_a, "accepted"_a,
               "rejected"_a, "start"_a.none(), "callback"_a.none(), "scores"_a);
}

} // namespace alignscope::python
