#include "core/analysis/transfer.h"
#include "app/cli/inputs.h"
#include "core/data/text.h"

#include <iomanip>
#include <numeric>

namespace alignscope::cli {
namespace {

/// Beyond a dozen values it would not fit a terminal.
std::string confusionText(const Confusion &confusion)
{
    if (confusion.values.size() > 12)
        return {};
    std::string text =
        "Each line has the rows with one value of their own, counted by the value that they were given:\n";
    for (size_t given = 0; given < confusion.values.size(); ++given)
        text += concat(std::setw(8), concat('(', given + 1, ')'));
    for (size_t own = 0; own < confusion.values.size(); ++own) {
        text += '\n';
        for (const Index count : confusion.counts[own])
            text += concat(std::setw(8), count);
        text += concat("  (", own + 1, ") ", displayText(confusion.values[own]));
    }
    return text + '\n';
}

Report runTransfer(const Invocation &call)
{
    const Path output = call.text("--output");
    checkOutput(output, inputPaths(call));
    const Search search = loadSearch(call);
    const TransferSettings settings{call.text("--column"), call.options.integer("neighbours"), search.rule};
    const Transfer transfer = call.console.track("Searching", [&] {
        return transferColumn(search.space, search.queries(), search.answers(), settings, search.verdict);
    });
    const Table table = transferTable(transfer, search.queries());
    writeTable(output, table);

    const double confidence = std::accumulate(transfer.confidences.begin(), transfer.confidences.end(), 0.0)
        / static_cast<double>(transfer.confidences.size());
    const auto orNull = [](std::optional<double> number) { return number ? Json(*number) : Json(); };
    Report report{{{"rows", table.rows.size()},
                   {"column", settings.column},
                   {"neighbours", settings.neighbours},
                   {"mean_confidence", confidence},
                   {"accuracy", orNull(transfer.accuracy)},
                   {"correlation", orNull(transfer.correlation)},
                   {"confusion", nullptr},
                   {"output", output.string()}},
                  concat("Wrote ", inQuotes(settings.column), " for ", counted(search.queries().rows(), "row"), " to ",
                         displayText(output.string()), ", with a mean confidence of ", percentText(confidence), '\n')};
    if (transfer.accuracy) {
        report.json["confusion"] = {{"values", transfer.confusion->values}, {"counts", transfer.confusion->counts}};
        report.text += concat(percentText(*transfer.accuracy), " agree with the rows' own values.\n",
                              confusionText(*transfer.confusion));
    }
    if (transfer.correlation)
        report.text += concat("Pearson's correlation with the rows' own values is ", std::setprecision(3),
                              *transfer.correlation, '\n');
    return report;
}

} // namespace

Command transferCommand()
{
    Command command{"transfer",
                    "Carry a column, such as a cell type, over to the source. Each row's nearest target rows vote.",
                    {},
                    describeOptions<TransferSettings>(),
                    runTransfer};
    addMapAndSides(command, TransferSettings().rule);
    command.arguments.insert(command.arguments.end(),
                             {{"--column", "The target's column. If the source has it too, the two are compared.",
                               Argument::Need::Required, "NAME"},
                              {"--output", "Where the table goes: with commas if it ends in .csv, otherwise with tabs.",
                               Argument::Need::Required}});
    return command;
}

} // namespace alignscope::cli
