#include "app/cli/evaluation_report.h"
#include "app/cli/inputs.h"
#include "core/analysis/transfer.h"

namespace alignscope::cli {
namespace {

Report runEval(const Invocation &call)
{
    const Search search = loadSearch(call);
    const Lexicon pairs = loadPairs(call, "--pairs", *search.source, *search.target);
    const Column *column = call.has("--by") ? &requireColumn(search.queries(), call.text("--by")) : nullptr;
    const RankedEvaluation evaluation = call.console.track("Scoring", [&] {
        return evaluateRanks(search.space, search.querySide == Side::Target ? swapped(pairs) : pairs, search.rule);
    });
    Report report = evaluationReport(evaluation, search.rule, termsFor(*search.source, *search.target));
    if (column != nullptr)
        addBreakdown(report, evaluation.precision, *column);
    report.json["space"] = call.options.choice("space");
    return report;
}

} // namespace

Command evalCommand()
{
    Command command{"eval",
                    "Score a map on test pairs. It gives precision at 1, 5 and 10, the mean reciprocal rank, and "
                    "FOSCTTM (the fraction of samples closer than the true match).",
                    {},
                    {},
                    runEval};
    addMapAndSides(command, Retrieval::Nearest);
    command.arguments.push_back({"--pairs", "The test pairs, source first.", Argument::Need::Required});
    command.arguments.push_back(
        {"--by", "Also break the precision down by this column of the source, or with --reverse of the target.",
         Argument::Need::Optional, "NAME"});
    return command;
}

} // namespace alignscope::cli
