#include "core/io/stored/workspace_file.h"

#include "core/align/recipes.h"
#include "core/data/text.h"
#include "core/io/stored/mapping_tensors.h"
#include "core/io/stored/recipe_file.h"
#include "core/io/stored/space_record_file.h"
#include "core/io/stored/stored_values.h"
#include "core/io/stored/verdict_json.h"

#include <algorithm>
#include <cmath>
#include <memory>

namespace alignscope {
namespace {

constexpr std::string_view formatName = "alignscope-workspace";
constexpr std::array<std::pair<std::string_view, Path RunSpec::*>, 3> specFiles{
    {{"recipe_file", &RunSpec::recipeFile}, {"pairs_file", &RunSpec::pairsFile}, {"map_file", &RunSpec::mapFile}}};
constexpr std::array<std::pair<const char *, std::string FileChoices::*>, 3> choiceKeys{
    {{"tensor", &FileChoices::tensor},
     {"label_column", &FileChoices::labelColumn},
     {"vector_column", &FileChoices::vectorColumn}}};

Json toJson(const std::vector<LabelPair> &pairs)
{
    Json list = Json::array();
    for (const LabelPair &pair : pairs)
        list.push_back(Json::array({fromBytes(pair.source), fromBytes(pair.target)}));
    return list;
}

std::vector<LabelPair> pairsIn(const Json &list)
{
    std::vector<LabelPair> pairs;
    for (const Json &pair : list)
        pairs.push_back({toBytes(pair.at(0)), toBytes(pair.at(1))});
    return pairs;
}

Json toJson(const Corrections &corrections)
{
    return {{"accepted", toJson(corrections.accepted)}, {"rejected", toJson(corrections.rejected)}};
}

Corrections correctionsIn(const Json &object)
{
    return {pairsIn(object.at("accepted")), pairsIn(object.at("rejected"))};
}

Json toJson(const OptionValues &options)
{
    Json object = Json::object();
    addOptions(object, options);
    return object;
}

Json toJson(const RunSpec &spec, const Path &folder)
{
    Json object{{"method", spec.method}, {"options", toJson(spec.options)}, {"corrections", toJson(spec.corrections)}};
    if (spec.recipe)
        object["recipe"] = recipeText(*spec.recipe);
    for (const auto &[key, member] : specFiles)
        object[std::string(key)] = pathFrom(spec.*member, folder);
    return object;
}

RunSpec specIn(const Json &object, const Path &folder)
{
    RunSpec spec{object.at("method"), optionsIn(object.at("options")), correctionsIn(object.at("corrections"))};
    if (object.contains("recipe"))
        spec.recipe = completed(parseRecipe(object["recipe"].get<std::string>()));
    for (const auto &[key, member] : specFiles)
        spec.*member = pathIn(object.at(std::string(key)), folder);
    return spec;
}

Json addRun(TensorFile &file, const RunRecord &run, const Path &folder)
{
    const std::string prefix = concat("run", run.number, '_');
    const FitResult &result = run.result;
    addMapping(file, prefix, result.mapping);
    addSpaceRecords(file, prefix, result.fittedOn);
    Json object{{"number", run.number},
                {"recipe", recipeText(result.recipe)},
                {"seed", result.seed},
                {"pairs_used", result.pairsUsed},
                {"verdict", result.verdict.name()},
                {"reason", result.verdict.reason},
                {"advice", result.verdict.advice},
                {"evidence", result.verdict.evidence},
                {"stopped", result.stopped},
                {"seconds", result.seconds},
                {"warnings", result.warnings},
                {"log", addLog(file, prefix, run.log)}};
    object.update(findingsOf(result.verdict));
    for (size_t place = 0; place < result.modes.size(); ++place) {
        const FoundMode &mode = result.modes[place];
        object["mode_scores"].push_back({{"agreement", mode.agreement}, {"mmd", mode.mmd}});
        if (place > 0)
            addMapping(file, concat(prefix, "mode", place + 1, '_'), mode.mapping);
    }
    for (const RunSpec &spec : run.lineage)
        object["lineage"].push_back(toJson(spec, folder));
    return object;
}

RunPtr runIn(const TensorFile &file, const Json &object, const Path &folder)
{
    const auto run = std::make_shared<RunRecord>();
    run->number = object.at("number");
    for (const Json &spec : object.at("lineage"))
        run->lineage.push_back(specIn(spec, folder));
    if (run->number < 1 || run->number > 1'000'000'000 || run->lineage.empty())
        throw Error("a run lacks its number or its settings");

    const std::string prefix = concat("run", run->number, '_');
    const Verdict verdict{Verdict::outcomeNamed(object.at("verdict").get<std::string>()), object.at("reason"),
                          object.at("advice"), object.at("evidence")};
    run->result = {mappingIn(file, prefix),
                   parseRecipe(object.at("recipe").get<std::string>()),
                   object.at("seed"),
                   object.at("pairs_used"),
                   withFindings(verdict, object),
                   object.at("stopped"),
                   object.at("seconds"),
                   object.at("warnings")};
    run->result.fittedOn = spaceRecordsIn(file, prefix, run->result.mapping);
    FoundModes &modes = run->result.modes;
    for (const Json &scores : object.value("mode_scores", Json::array())) {
        Mapping mapping =
            modes.empty() ? run->result.mapping : mappingIn(file, concat(prefix, "mode", modes.size() + 1, '_'));
        if (mapping.sourceWidth != run->result.mapping.sourceWidth
            || mapping.targetWidth != run->result.mapping.targetWidth)
            throw Error("a run's modes differ in their dimensions");
        modes.push_back({std::move(mapping), scores.at("agreement"), scores.at("mmd")});
    }
    run->log = logIn(file, prefix, object.at("log"));
    return run;
}

Json addLayouts(TensorFile &file, const StoredLayouts &layouts)
{
    Json object{{"seed", layouts.seed}, {"runs", Json::array()}};
    for (const auto &[number, entry] : layouts.ofRun) {
        object["runs"].push_back({{"number", number}, {"stopped", entry.stopped}});
        for (const Side side : bothSides) {
            if ((*entry.points)[side].rows() > 0)
                file.tensors[concat("layout", number, '_', sideName(side))] = (*entry.points)[side];
        }
    }
    return object;
}

/// One that is damaged is left out, as it can be made again.
StoredLayouts layoutsIn(const TensorFile &file, const Json &object)
{
    StoredLayouts layouts{object.at("seed")};
    for (const Json &run : object.at("runs")) {
        const int number = run.at("number");
        BySide<Matrix> points{Matrix(0, 2), Matrix(0, 2)};
        for (const Side side : bothSides) {
            const auto found = file.tensors.find(concat("layout", number, '_', sideName(side)));
            if (found != file.tensors.end() && found->second.cols() == 2 && (found->second.array().abs() < 2).all())
                points[side] = found->second;
        }
        if (points.target.rows() > 0)
            layouts.ofRun[number] = {std::make_shared<const BySide<Matrix>>(std::move(points)), run.at("stopped")};
    }
    return layouts;
}

Json toJson(const Inputs &inputs, const Path &folder)
{
    if (inputs.generated)
        return {{"generated", toJson(*inputs.generated)}};
    const ReadOptions &reading = inputs.files.reading;
    Json object{{"max_rows", reading.maxRows},
                {"encoding", reading.encoding},
                {"lower_case", reading.lowerCase},
                {"raw_tokens", reading.rawTokens}};
    for (const InputRole role : allInputRoles)
        object[roleKey(role)] = {{"path", pathFrom(fileOf(inputs.files, role), folder)},
                                 {"blake2b", inputs.hashes.contains(role) ? inputs.hashes.at(role) : ""}};
    for (const Side side : bothSides) {
        for (const auto &[key, member] : choiceKeys)
            object[std::string(sideName(side))][key] = fromBytes(inputs.files.choices[side].*member);
        object[std::string(sideName(side))]["metadata_by_order"] = inputs.files.choices[side].metadataByOrder;
    }
    return object;
}

Inputs inputsIn(const Json &object, const Path &folder)
{
    Inputs inputs;
    if (object.contains("generated")) {
        inputs.generated = optionsIn(object["generated"]);
        return inputs;
    }
    inputs.files.reading = {.maxRows = std::max<Index>(1, object.at("max_rows")),
                            .encoding = object.at("encoding"),
                            .lowerCase = object.at("lower_case"),
                            .rawTokens = object.at("raw_tokens")};
    for (const InputRole role : allInputRoles) {
        const Json &entry = object.at(roleKey(role));
        fileOf(inputs.files, role) = pathIn(entry.at("path"), folder);
        if (const std::string hash = entry.at("blake2b"); !hash.empty())
            inputs.hashes[role] = hash;
    }
    for (const Side side : bothSides) {
        const Json &entry = object.at(std::string(sideName(side)));
        FileChoices &choices = inputs.files.choices[side];
        for (const auto &[key, member] : choiceKeys)
            choices.*member = toBytes(entry.at(key));
        // Before version 3 there was no other way.
        choices.metadataByOrder = entry.value("metadata_by_order", !choices.metadata.empty());
    }
    return inputs;
}

/// Version 1 stored the captions of the window's choices, and a side as a number.
void replaceCaptionsByKeys(Json &view)
{
    static const std::map<std::string, std::map<std::string, std::string>> keys{
        {"picture",
         {{"Clouds", "clouds"},
          {"Landscape", "landscape"},
          {"Diagnostics", "diagnostics"},
          {"Comparison", "comparison"}}},
        {"clouds.arrangement",
         {{"After", "after"}, {"Before", "before"}, {"Side by side", "side-by-side"}, {"Overlaid", "overlaid"}}},
        {"clouds.colours",
         {{"Side", "side"},
          {"Frequency", "frequency"},
          {"Right or wrong", "correctness"},
          {"Confidence", "confidence"},
          {"Hubness", "hubness"}}},
        {"search.side", {{"0", "source"}, {"1", "target"}}}};
    for (const auto &[name, keyOfCaption] : keys) {
        if (view.contains(name) && keyOfCaption.contains(view[name].get<std::string>()))
            view[name] = keyOfCaption.at(view[name].get<std::string>());
    }
}

/// Rewrites the description of version 1 as version 2 has it.
void migrateFromVersionOne(Json &object)
{
    replaceCaptionsByKeys(object.at("view"));
    Json &inputs = object.at("inputs");
    if (inputs.contains("generated"))
        return;
    inputs["lower_case"] = false;
    // Its pair files named tokens exactly as they are spelled.
    inputs["raw_tokens"] = true;
    const BySide<Json> tensors{inputs.at("tensors").at(0), inputs.at("tensors").at(1)};
    for (const Side side : bothSides)
        inputs.at(std::string(sideName(side)))
            .update(Json{{"tensor", tensors[side]}, {"label_column", ""}, {"vector_column", ""}});
    for (const InputRole role : allInputRoles)
        inputs.emplace(roleKey(role), Json{{"path", ""}, {"blake2b", ""}});
}

template <typename Files>
auto &fileWithRole(Files &files, InputRole role)
{
    const std::array paths{&files.source,
                           &files.target,
                           &files.pairs,
                           &files.test,
                           &files.choices.source.labels,
                           &files.choices.source.metadata,
                           &files.choices.target.labels,
                           &files.choices.target.metadata};
    return *paths.at(static_cast<size_t>(role));
}

} // namespace

std::string roleKey(InputRole role)
{
    constexpr std::array keys{"source",        "target",          "pairs",         "test",
                              "source_labels", "source_metadata", "target_labels", "target_metadata"};
    return keys.at(static_cast<size_t>(role));
}

Path &fileOf(DatasetFiles &files, InputRole role)
{
    return fileWithRole(files, role);
}

const Path &fileOf(const DatasetFiles &files, InputRole role)
{
    return fileWithRole(files, role);
}

void writeWorkspace(const Path &path, const Workspace &workspace)
{
    const Path folder = folderOf(path);
    TensorFile file;
    Json object{{"inputs", toJson(workspace.inputs, folder)},
                {"given_pairs", toJson(workspace.givenPairs)},
                {"corrections", toJson(workspace.corrections)},
                {"current", workspace.current},
                {"view", workspace.view},
                {"layouts", addLayouts(file, workspace.layouts)},
                {"runs", Json::array()}};
    for (const RunPtr &run : workspace.runs)
        object["runs"].push_back(addRun(file, *run, folder));
    file.metadata.insert({{"format", std::string(formatName)},
                          {"format_version", std::to_string(workspaceFormatVersion)},
                          {"workspace", jsonText(object)}});
    writeSafetensors(path, file);
}

Workspace readWorkspace(const Path &path)
{
    const TensorFile file = readOwnFormat(path, formatName, workspaceFormatVersion, "an Alignscope workspace");
    const Path folder = folderOf(path);
    try {
        Json object = parseJson(file.field("workspace"));
        const std::string version = file.field("format_version");
        if (version == "1")
            migrateFromVersionOne(object);
        Workspace workspace{inputsIn(object.at("inputs"), folder),
                            pairsIn(object.at("given_pairs")),
                            correctionsIn(object.at("corrections")),
                            {},
                            object.at("current"),
                            object.at("view")};
        for (const Json &run : object.at("runs"))
            workspace.runs.push_back(runIn(file, run, folder));
        if (object.contains("layouts"))
            workspace.layouts = layoutsIn(file, object["layouts"]);
        // Version 2 chose a describing column only for the atlas's names.
        if (const auto names = workspace.view.extract("atlas.names"))
            workspace.view.emplace("describe", names.mapped());
        workspace.hasEarlierReading = (version == "1" || version == "2") && !workspace.inputs.generated;
        return workspace;
    } catch (const Error &error) {
        throw fileError(path, concat("is a damaged workspace: ", error.what()));
    } catch (const Json::exception &) {
        throw fileError(path, "is a damaged workspace: a part of its description is missing or of the wrong kind");
    }
}

} // namespace alignscope
