#include "app/cli/many_parts.h"

#include "app/cli/inputs.h"
#include "core/analysis/many_parts.h"
#include "core/data/text.h"
#include "core/io/stored/joined_map_file.h"
#include "core/workflow/joining.h"

#include <iomanip>

namespace alignscope::cli {
namespace {

PlacedParts loadPlacedParts(const Invocation &call, Index mostRows)
{
    if (!looksLikeJoinedMap(call.text("MAP")))
        throw OptionError("a map that fit wrote has two sides. For more files, make the map with join");
    const JoinResult joined = readJoinedMap(call.text("MAP"));
    std::vector<Path> paths{call.text("SOURCE"), call.text("TARGET")};
    paths.insert(paths.end(), call.arguments.at("MORE").begin(), call.arguments.at("MORE").end());
    const std::vector<std::string> names = partsOfFiles(call, joined, paths);
    PlacedParts parts;
    for (size_t part = 0; part < paths.size(); ++part) {
        const ReadOptions reading = readOptions(call, part == 0 ? Side::Source : Side::Target);
        VectorTable table = call.console.track("Reading " + paths[part].filename().string(),
                                               [&] { return readVectors(paths[part], reading); });
        conformTo(recordsOf(joined, names[part], names[part]), Side::Source, table.vectors, table);
        parts.emplace_back(joined, names[part], std::make_shared<const EmbeddingSet>(std::move(table)), mostRows);
        call.console.warn(parts.back().set->warnings());
        call.console.warn(warningsAboutPart(joined, names[part]));
    }
    return parts;
}

Json namesJson(const PlacedParts &parts)
{
    Json names = Json::array();
    for (const PlacedPart &part : parts)
        names.push_back(part.name);
    return names;
}

} // namespace

void addMoreParts(Command &command, const std::string &help)
{
    command.arguments.push_back({"MORE", help, Argument::Need::AnyNumber});
}

Report runWideDictionary(const Invocation &call)
{
    const auto settings = settingsFrom<SearchSettings>(call.options);
    if (call.options.integer("top") > 1 || settings.reverse || settings.space != Space::Shared)
        throw OptionError(
            "--top, --reverse and --space are for two files. The wide list has the first file's best matches");
    const PlacedParts parts = loadPlacedParts(call, ReadOptions().maxRows);
    const Table table = call.console.track("Searching", [&] {
        return wideDictionary(parts, call.options.integerOr("words", ReadOptions().maxRows), settings.rule);
    });
    writeTable(call.text("--output"), table);
    return {{{"rows", table.rows.size()},
             {"parts", namesJson(parts)},
             {"retrieval", call.options.choice("retrieval")},
             {"output", call.text("--output")}},
            concat("Wrote ", counted(std::ssize(table.rows), "row"), " of ", parts.size(), " parts to ",
                   displayText(call.text("--output")), '\n')};
}

Report runPaths(const Invocation &call)
{
    PlacedParts parts = loadPlacedParts(call, call.options.integerOr("words", ReadOptions().maxRows));
    const DriftRanking ranking = call.console.track("Searching", [&] {
        return rankDrift(*parts.front().set, *parts.back().set, {parts.front().directions, parts.back().directions},
                         call.options.integer("top"), 1,
                         call.options.choice("rank-by") == "excess" ? DriftOrder::Excess : DriftOrder::Distance);
    });
    if (ranking.shared == 0)
        throw Error(concat(parts.front().set->name(), " and ", parts.back().set->name(), ' ', ranking.obstacle));
    const std::vector<LabelPath> paths = pathsOfRanking(parts, ranking, call.options.integer("neighbours"));
    const Table table = pathsTable(parts, ranking, paths);
    if (call.has("--output"))
        writeTable(call.text("--output"), table);

    Report report{{{"shared", ranking.shared},
                   {"median_distance", ranking.median},
                   {"mapped", ranking.mapped},
                   {"parts", namesJson(parts)}},
                  concat(counted(ranking.shared, "label"), " of the first and the last part moved by a median of ",
                         std::fixed, std::setprecision(3), ranking.median,
                         " (1 − cosine). These moved most, by these steps:\n")};
    for (size_t label = 0; label < paths.size(); ++label) {
        const Drift &drift = ranking.moved[label];
        const std::string &word = parts.front().set->labels()[drift.rows.source];
        Json entry{{"word", word}, {"distance", drift.distance}, {"noise", drift.noise}, {"excess", drift.excess}};
        report.text += concat(std::fixed, std::setprecision(3), drift.distance, "  ", displayText(word), '\n');
        for (size_t part = 0; part < parts.size(); ++part) {
            const Waypoint &point = paths[label][part];
            if (!point.row)
                continue;
            Json neighbours = Json::array();
            for (const Index row : point.neighbours)
                neighbours.push_back(parts[part].set->labels()[row]);
            entry["path"].push_back(
                {{"part", parts[part].name}, {"step", part > 0 ? point.step : 0}, {"neighbours", neighbours}});
            report.text +=
                concat("       ", part > 0 ? concat(std::fixed, std::setprecision(3), point.step) : "     ", "  ",
                       displayText(parts[part].name), ": near ", neighboursText(parts[part], point), '\n');
        }
        report.json["words"].push_back(std::move(entry));
    }
    return report;
}

} // namespace alignscope::cli
