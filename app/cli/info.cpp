#include "app/cli/inputs.h"
#include "core/compute/rows.h"
#include "core/data/text.h"
#include "core/io/stored/joined_map_file.h"
#include "core/io/stored/map_file.h"
#include "core/io/stored/recipe_file.h"
#include "core/io/stored/space_record_file.h"
#include "core/io/stored/verdict_json.h"
#include "core/io/vectors/vector_files.h"

#include <algorithm>

namespace alignscope::cli {
namespace {

Report describeMap(const SavedMap &map)
{
    std::vector<std::string> stages;
    for (const StageSpec &stage : map.recipe.stages)
        stages.push_back(stage.type);
    const Mapping &mapping = map.mapping;
    Report report{{{"format", "alignscope-map"},
                   {"rows", mapping.sourceWidth},
                   {"dimensions", mapping.targetWidth},
                   {"source_dimensions", mapping.sourceWidth},
                   {"target_dimensions", mapping.targetWidth},
                   {"method", map.recipe.name},
                   {"seed", map.seed},
                   {"verdict", map.verdict.name()},
                   {"formula", map.formula},
                   {"recipe", parseJson(recipeText(map.recipe))}},
                  concat("Format      alignscope-map\nDimensions  ", mapping.sourceWidth, " to ", mapping.targetWidth,
                         "\nMethod      ", displayText(map.recipe.name), " (", displayText(join(stages, ", ")),
                         ")\nSeed        ", map.seed, "\nVerdict     ", map.verdict.name(), "\nFormula     ",
                         displayText(map.formula), '\n')};
    report.json.update(findingsOf(map.verdict));
    report.json["fitted_on"] = spaceRecordsJson(map.fittedOn);
    for (const Side side : bothSides) {
        if (const SpaceRecord &record = map.fittedOn[side]; record.rows > 0)
            report.text += concat(
                side == Side::Source ? "Source      " : "Target      ", displayText(record.name), ", ",
                counted(record.rows, "row"),
                record.dimensionNames.empty() ? "" : ", with the columns " + quotedList(record.dimensionNames, 4),
                '\n');
    }
    return report;
}

Report describeVectors(const Invocation &call)
{
    const Path path = call.text("FILE");
    VectorLengths lengths = call.console.track("Reading " + path.filename().string(),
                                               [&] { return readVectorLengths(path, readOptions(call)); });
    const EmbeddingSet set(std::move(lengths.table));
    call.console.warn(set.warnings());
    std::vector<std::string> first(set.labels().begin(), set.labels().begin() + std::min<Index>(8, set.rows()));
    const double length = meanLength(set.vectors());
    Json json{{"format", set.format()},    {"rows", set.rows() + set.unusableRows()},
              {"usable_rows", set.rows()}, {"dimensions", lengths.dimensions},
              {"mean_length", length},     {"first_labels", first},
              {"columns", Json::array()}};
    std::transform(first.begin(), first.end(), first.begin(), inQuotes);
    std::string text =
        concat("Format       ", set.format(), "\nRows         ", set.rows() + set.unusableRows(),
               set.unusableRows() > 0 ? concat(", of which ", set.rows(), " are usable") : "", "\nDimensions   ",
               lengths.dimensions, "\nMean length  ", length, "\nFirst labels ", join(first, " "), '\n');
    const auto addColumn = [&](const char *key, std::string_view title, const std::string &name) {
        json[key] = name.empty() ? Json() : Json(name);
        text += name.empty() ? "" : concat(title, inQuotes(name), '\n');
    };
    addColumn("label_column", "Labels from  ", set.labelColumn());
    addColumn("vector_column", "Vectors from ", set.vectorColumn());
    for (const Column &column : set.columns()) {
        json["columns"].push_back({{"name", column.name()}, {"kind", kindName(column.kind())}});
        text += concat(&column == set.columns().data() ? "Columns      " : "             ", inQuotes(column.name()),
                       " (", kindName(column.kind()), ")\n");
    }
    return {json, text};
}

Report describeJoinedMap(const JoinResult &result)
{
    Report report = describeJoin(result);
    report.json["format"] = "alignscope-joined-map";
    report.text =
        concat("Format      alignscope-joined-map\nDimensions  ", result.space.width(), '\n', report.text, '\n');
    for (size_t part = 0; part < result.parts.size(); ++part) {
        report.json["parts"][part]["formula"] = formulaOfPart(result, part);
        report.text +=
            concat("Formula of ", inQuotes(result.parts[part].name), ": ", formulaOfPart(result, part), '\n');
    }
    return report;
}

} // namespace

Command infoCommand()
{
    Command command{
        "info", "Say what a file or a map holds, and what is odd about it.", {}, {}, [](const Invocation &call) {
            if (looksLikeJoinedMap(call.text("FILE")))
                return describeJoinedMap(readJoinedMap(call.text("FILE")));
            return looksLikeMap(call.text("FILE")) ? describeMap(readMap(call.text("FILE"))) : describeVectors(call);
        }};
    command.arguments.push_back(
        {"FILE", "Vectors, a folder of shards or of a language model, or a map.", Argument::Need::Required});
    addFileChoices(command, "FILE", {});
    addReading(command);
    addLabelRules(command);
    return command;
}

} // namespace alignscope::cli
