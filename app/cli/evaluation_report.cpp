#include "app/cli/evaluation_report.h"

#include "core/data/text.h"

#include <iomanip>

namespace alignscope::cli {
namespace {

void addPrecision(Json &object, const Precision &precision)
{
    object["queries"] = precision.queries;
    object["p_at_1"] = precision.at1;
    object["p_at_5"] = precision.at5;
    object["p_at_10"] = precision.at10;
}

std::string tableRow(const std::string &name, const Precision &precision)
{
    std::string row = concat(std::left, std::setw(20), name, std::right, std::setw(8), precision.queries);
    for (const double value : {precision.at1, precision.at5, precision.at10})
        row += concat(std::setw(9), precision.queries > 0 ? percentText(value) : "-");
    return row + '\n';
}

} // namespace

Report evaluationReport(const RankedEvaluation &ranked, Retrieval rule, const Terms &terms)
{
    const Evaluation &evaluation = ranked.precision;
    const std::string &ruleName = retrievalNames()[static_cast<size_t>(rule)];
    Report report;
    addPrecision(report.json, evaluation.overall);
    report.json["coverage"] = evaluation.coverage;
    report.json["mean_reciprocal_rank"] = ranked.meanReciprocalRank;
    report.json["foscttm"] = ranked.foscttm;
    report.json["retrieval"] = ruleName;
    report.text =
        concat("Precision by ", ruleName, ", covering ", percentText(evaluation.coverage), " of the test ", terms.row,
               "s\n", "Rows                 Queries      P@1      P@5     P@10\n", tableRow("all", evaluation.overall));
    for (const FrequencyBin &bin : evaluation.bins) {
        Json entry{{"from", bin.from}, {"to", bin.to}};
        addPrecision(entry, bin.precision);
        report.json["bins"].push_back(std::move(entry));
        report.text += tableRow(concat(bin.from, " to ", bin.to), bin.precision);
    }
    report.text += concat(std::fixed, std::setprecision(3), "Mean reciprocal rank ", ranked.meanReciprocalRank,
                          "; FOSCTTM ", ranked.foscttm, " (0 is perfect, and 0.5 is chance)\n");
    return report;
}

void addBreakdown(Report &report, const Evaluation &evaluation, const Column &column)
{
    const Grouping groups = column.grouped(100);
    const std::vector<Precision> precisions = precisionByGroup(evaluation, groups);
    report.json["by"] = column.name();
    report.text += concat('\n', std::left, std::setw(21), displayText(column.name()) + ' ',
                          "Queries      P@1      P@5     P@10\n");
    for (size_t group = 0; group < precisions.size(); ++group) {
        Json entry{{"value", groups.names[group]}};
        addPrecision(entry, precisions[group]);
        report.json["groups"].push_back(std::move(entry));
        report.text += tableRow(displayText(groups.names[group]), precisions[group]);
    }
}

} // namespace alignscope::cli
