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

Report evaluationReport(const Evaluation &evaluation, Retrieval rule)
{
    const std::string &ruleName = retrievalNames()[static_cast<size_t>(rule)];
    Report report;
    addPrecision(report.json, evaluation.overall);
    report.json["coverage"] = evaluation.coverage;
    report.json["retrieval"] = ruleName;
    report.text =
        concat("Precision by ", ruleName, ", covering ", percentText(evaluation.coverage), " of the test words\n",
               "Rows                 Queries      P@1      P@5     P@10\n", tableRow("all", evaluation.overall));
    for (const FrequencyBin &bin : evaluation.bins) {
        Json entry{{"from", bin.from}, {"to", bin.to}};
        addPrecision(entry, bin.precision);
        report.json["bins"].push_back(std::move(entry));
        report.text += tableRow(concat(bin.from, " to ", bin.to), bin.precision);
    }
    return report;
}

} // namespace alignscope::cli
