#include "core/analysis/drift.h"
#include "app/cli/inputs.h"
#include "app/cli/many_parts.h"
#include "core/data/text.h"

#include <iomanip>

namespace alignscope::cli {
namespace {

Json labelsOf(const EmbeddingSet &set, const Indices &rows)
{
    Json labels = Json::array();
    for (const Index row : rows)
        labels.push_back(set.labels()[row]);
    return labels;
}

Report runDrift(const Invocation &call)
{
    if (call.has("--output"))
        checkOutput(call.text("--output"), inputPaths(call));
    if (call.has("MORE"))
        return runPaths(call);
    const Search search = loadSearch(call);
    const EmbeddingSet &source = *search.source;
    const EmbeddingSet &target = *search.target;
    const bool byExcess = call.options.choice("rank-by") == "excess";
    const DriftRanking ranking = call.console.track("Searching", [&] {
        return rankDrift(source, target,
                         SpaceView(search.space).first(call.options.integerOr("words", ReadOptions().maxRows)),
                         call.options.integer("top"), call.options.integer("neighbours"),
                         byExcess ? DriftOrder::Excess : DriftOrder::Distance);
    });
    if (ranking.shared == 0)
        throw Error(concat(call.options.isAuto("words") ? "" : "in those rows, ", source.name(), " and ", target.name(),
                           ' ', ranking.obstacle, ". The command compare tells whether they differ as sets"));
    const Table table = driftTable(ranking, source, target);
    if (call.has("--output"))
        writeTable(call.text("--output"), table);

    Report report{{{"shared", ranking.shared}, {"median_distance", ranking.median}, {"mapped", ranking.mapped}},
                  concat(counted(ranking.shared, "shared label"), " moved by a median of ", std::fixed,
                         std::setprecision(3), ranking.median, " (1 − cosine)",
                         ranking.mapped ? "" : ", measured without the map, as both sides are in one space",
                         ". These moved most", byExcess ? " for their frequency" : "", ":\n")};
    for (size_t i = 0; i < ranking.moved.size(); ++i) {
        const Drift &drift = ranking.moved[i];
        report.json["words"].push_back({{"word", source.labels()[drift.rows.source]},
                                        {"distance", drift.distance},
                                        {"noise", drift.noise},
                                        {"excess", drift.excess},
                                        {"old_neighbours", labelsOf(source, drift.oldNeighbours)},
                                        {"new_neighbours", labelsOf(target, drift.newNeighbours)}});
        const auto text = [&](size_t column) { return std::get<std::string>(table.rows[i][column]); };
        const std::string excess =
            byExcess ? concat(std::fixed, std::setprecision(1), "  (excess ", drift.excess, ")") : "";
        report.text += concat(std::fixed, std::setprecision(3), drift.distance, "  ", text(0), excess,
                              "\n       was near ", text(2), "\n       is near  ", text(3), '\n');
    }
    return report;
}

} // namespace

Command driftCommand()
{
    Command command{
        "drift",
        "Rank the shared labels by how far they moved.",
        {},
        {OptionSpec::integer("top", {}, 20, 1, 1e9, "The labels to list."),
         OptionSpec::integer("neighbours", {}, 5, 1, 1000, "The neighbours to list on each side."),
         OptionSpec::choice("rank-by", {}, {"distance", "excess"},
                            "By distance, rare words lead through chance alone. The excess is how many standard "
                            "deviations further a label moved than others that are about as rare."),
         OptionSpec::integer("words", {}, {}, 1, 1e15, "Look only at this many of the first rows of each side.")},
        runDrift};
    addMapAndSides(command);
    addMoreParts(command, "Further parts of a join, in their order, such as decades. Each label then gets its path.");
    command.arguments.push_back(
        {"--output", "Also write the list here: with commas if it ends in .csv, otherwise with tabs."});
    return command;
}

} // namespace alignscope::cli
