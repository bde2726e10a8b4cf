#include "app/cli/evaluation_report.h"
#include "app/cli/inputs.h"
#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/data/text.h"
#include "core/io/map_file.h"
#include "core/io/recipe_file.h"

namespace alignscope::cli {
namespace {

class ProgressObserver : public Observer
{
public:
    explicit ProgressObserver(Console &console) : m_console(console) { console.startClock(); }
    void stepped(const StepReport &report) override { m_console.progress(report.stage, report.progress); }

private:
    Console &m_console;
};

Problem loadProblem(const Invocation &call)
{
    Problem problem{loadSource(call), loadTarget(call), {}};
    if (call.has("--pairs"))
        problem.pairs = loadPairs(call, "--pairs", *problem.source, *problem.target).pairs;
    if (call.options.isOn("identical")) {
        const RowPairs shared = identicalLabels(*problem.source, *problem.target);
        if (shared.empty())
            call.console.warn({"--identical adds no pairs: the two sides share no label"});
        problem.pairs = merged(problem.pairs, shared);
    }
    return problem;
}

Report fitReport(const FitResult &result, const std::string &output)
{
    const Verdict &verdict = result.verdict;
    Report report;
    report.json = {{"method", result.recipe.name},   {"seconds", result.seconds},
                   {"pairs_used", result.pairsUsed}, {"seed", result.seed},
                   {"verdict", verdict.name()},      {"reason", verdict.reason},
                   {"advice", verdict.advice},       {"evidence", verdict.evidence},
                   {"stopped", result.stopped},      {"output", output}};
    report.text =
        concat("Verdict: ", verdict.name(), "\n  ", verdict.reason, '\n',
               verdict.advice.empty() ? "" : "  " + verdict.advice + '\n', displayText(result.recipe.name), " ran for ",
               durationText(result.seconds), " with ", counted(result.pairsUsed, "pair"),
               result.stopped ? ". Its best map so far is in " : ". The map is in ", displayText(output), '\n');
    return report;
}

Report run(const Invocation &call)
{
    const std::string &method = call.options.choice("method");
    if (call.has("--recipe") && method != "auto")
        throw OptionError("give either --method or --recipe, not both");
    const Path output = call.text("--output");
    checkOutput(output, inputPaths(call));
    const auto written = call.has("--recipe") ? readRecipe(call.text("--recipe"), call.text("--encoding")) : Recipe();

    const Problem problem = loadProblem(call);
    const Lexicon test = call.has("--test") ? loadPairs(call, "--test", *problem.source, *problem.target) : Lexicon();
    const Recipe recipe = call.has("--recipe") ? withOptions(written, call.recipeOptions)
                                               : planRecipe(method, problem.size(), call.recipeOptions);

    ProgressObserver observer(call.console);
    const FitResult result = fit(problem, recipe, call.options.integer("seed"), observer);
    call.console.warn(result.warnings);
    writeMap(output, result);

    Report report = fitReport(result, output.string());
    if (call.has("--test") && !result.stopped) {
        const SearchSpace space = searchSpace(result.mapping, *problem.source, *problem.target);
        const Report scores = evaluationReport(evaluate(space, test, Retrieval::Nearest), Retrieval::Nearest);
        report.json["test"] = scores.json;
        report.text += '\n' + scores.text;
    }
    return report;
}

} // namespace

Command fitCommand()
{
    Command command{"fit",
                    "Learn a map, and say whether it worked. Ctrl-C saves the best map so far.",
                    {},
                    {methodOption(), seedOption(),
                     OptionSpec::toggle("identical", {}, false, "Count labels that both sides share as pairs.")},
                    run,
                    true};
    addBothSides(command);
    command.arguments.insert(command.arguments.end(),
                             {{"--output", "Where the map goes.", Argument::Need::Required},
                              {"--pairs", "Known pairs, one a line, source first."},
                              {"--test", "Pairs to score the finished map on. They take no part in the fit."},
                              {"--recipe", "A recipe file to run, in place of a method."}});
    return command;
}

} // namespace alignscope::cli
