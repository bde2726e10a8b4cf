#include "core/analysis/unmatched.h"
#include "app/cli/inputs.h"
#include "core/analysis/compare/sample.h"
#include "core/data/text.h"

#include <numeric>

namespace alignscope::cli {
namespace {

/// The labels of the few rows with the highest scores.
std::vector<std::string> loneliestLabels(const EmbeddingSet &set, const Vector &scores)
{
    Indices rows(set.rows());
    std::iota(rows.begin(), rows.end(), 0);
    std::ranges::stable_sort(rows, std::greater(), [&](Index row) { return scores[row]; });
    rows.resize(std::min<size_t>(rows.size(), 8));
    std::vector<std::string> labels;
    for (const Index row : rows)
        labels.push_back(set.labels()[row]);
    return labels;
}

Report runUnmatched(const Invocation &call)
{
    const Path output = call.text("--output");
    checkOutput(output, inputPaths(call));
    const Search search = loadSearch(call);
    const BySide<Vector> scores = call.console.track("Comparing", [&] { return unmatchedScores(search.space); });

    Table table{{"side", "label", "score"}};
    Report report;
    for (const Side side : bothSides) {
        const EmbeddingSetPtr &set = side == Side::Source ? search.source : search.target;
        addScoredRows(table, sideName(side), Sample::whole({}, set), scores[side]);
        std::vector<std::string> labels = loneliestLabels(*set, scores[side]);
        report.json[concat("highest_", sideName(side))] = labels;
        std::transform(labels.begin(), labels.end(), labels.begin(), inQuotes);
        report.text +=
            concat("Least likely to have a counterpart, in the ", sideName(side), ": ", join(labels, " "), '\n');
    }
    writeTable(output, table);
    report.json["rows"] = table.rows.size();
    report.json["output"] = output.string();
    report.text += concat("Wrote ", counted(std::ssize(table.rows), "row"), " to ", displayText(output.string()), '\n');
    return report;
}

} // namespace

Command unmatchedCommand()
{
    Command command{"unmatched", "Score how unlikely each row is to have a counterpart.", {}, {}, runUnmatched};
    addMapAndSides(command);
    command.arguments.push_back({"--output",
                                 "Where the table goes: with commas if it ends in .csv, otherwise with tabs.",
                                 Argument::Need::Required});
    return command;
}

} // namespace alignscope::cli
