#include "app/cli/evaluation_report.h"

#include "core/data/text.h"
#include "core/workflow/evaluation_json.h"

#include <iomanip>

namespace alignscope::cli {
namespace {

std::string tableRow(const std::string &name, const Json &precision)
{
    const auto queries = precision["queries"].get<Index>();
    std::string row = concat(std::left, std::setw(20), name, std::right, std::setw(8), queries);
    for (const char *key : {"p_at_1", "p_at_5", "p_at_10"})
        row += concat(std::setw(9), queries > 0 ? percentText(precision[key].get<double>()) : "-");
    return row + '\n';
}

} // namespace

Report evaluationReport(const RankedEvaluation &ranked, Retrieval rule, const Terms &terms)
{
    const Evaluation &evaluation = ranked.precision;
    const std::string &ruleName = retrievalNames()[static_cast<size_t>(rule)];
    Report report;
    report.json = evaluationJson(ranked, rule);
    report.text =
        concat("Precision by ", ruleName, ", covering ", percentText(evaluation.coverage), " of the test ", terms.row,
               "s\n", "Rows                 Queries      P@1      P@5     P@10\n", tableRow("all", report.json));
    for (const Json &bin : report.json.value("bins", Json::array()))
        report.text += tableRow(concat(bin["from"].get<Index>(), " to ", bin["to"].get<Index>()), bin);
    report.text += concat(std::fixed, std::setprecision(3), "Mean reciprocal rank ", ranked.meanReciprocalRank,
                          "; FOSCTTM ", ranked.foscttm, " (0 is perfect, and 0.5 is chance)\n");
    return report;
}

void addBreakdown(Report &report, const Evaluation &evaluation, const Column &column)
{
    report.json.update(breakdownJson(evaluation, column));
    report.text += concat('\n', std::left, std::setw(21), displayText(column.name()) + ' ',
                          "Queries      P@1      P@5     P@10\n");
    for (const Json &group : report.json["groups"])
        report.text += tableRow(displayText(group["value"].get<std::string>()), group);
}

} // namespace alignscope::cli
