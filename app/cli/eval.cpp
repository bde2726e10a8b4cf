#include "app/cli/evaluation_report.h"
#include "app/cli/inputs.h"

namespace alignscope::cli {
namespace {

Report runEval(const Invocation &call)
{
    const Search search = loadSearch(call);
    const Lexicon pairs = loadPairs(call, "--pairs", *search.source, *search.target);
    const Evaluation evaluation = call.console.track(
        "Scoring", [&] { return evaluate(search.space, search.reversed ? swapped(pairs) : pairs, search.rule); });
    Report report = evaluationReport(evaluation, search.rule);
    report.json["space"] = call.options.choice("space");
    return report;
}

} // namespace

Command evalCommand()
{
    Command command{"eval", "Score a map on test pairs, overall and by frequency.", {}, {}, runEval};
    addMapAndSides(command, Retrieval::Nearest);
    command.arguments.push_back({"--pairs", "The test pairs, source first.", Argument::Need::Required});
    return command;
}

} // namespace alignscope::cli
