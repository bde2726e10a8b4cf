#include "core/toy/toy_file.h"

#include "core/data/text.h"
#include "core/io/stored/recipe_file.h"
#include "core/io/stored/stored_values.h"
#include "core/toy/toy.h"

namespace alignscope {
namespace {

constexpr std::string_view toyFormatName = "alignscope-toy-workspace";

} // namespace

void writeToyWorkspace(const Path &path, const ToyWorkspace &workspace)
{
    Json object{{"preset", workspace.preset},
                {"settings", Json::object()},
                {"shape_file", pathFrom(workspace.shapeFile, folderOf(path))},
                {"map_angle", workspace.mapAngle},
                {"mirrored", workspace.mirrored},
                {"supervised", workspace.supervised},
                {"hides_truth", workspace.hidesTruth}};
    addOptions(object["settings"], workspace.settings);
    writeSafetensors(path,
                     {{{"format", std::string(toyFormatName)},
                       {"format_version", std::to_string(toyWorkspaceFormatVersion)},
                       {"workspace", jsonText(object)}},
                      {}});
}

ToyWorkspace readToyWorkspace(const Path &path)
{
    const TensorFile file = readOwnFormat(path, toyFormatName, toyWorkspaceFormatVersion, "a toy lab's workspace");
    try {
        const Json object = parseJson(file.field("workspace"));
        ToyWorkspace workspace{toyPreset(object.at("preset").get<std::string>()).name,
                               optionsIn(object.at("settings")),
                               pathIn(object.at("shape_file"), folderOf(path)),
                               object.at("map_angle"),
                               object.at("mirrored"),
                               object.at("supervised"),
                               object.at("hides_truth")};
        const Options checked(toyOptions(), workspace.settings, "the toy lab");
        for (auto &[name, value] : workspace.settings)
            value = checked.values().at(name);
        return workspace;
    } catch (const Error &error) {
        throw fileError(path, concat("is a damaged workspace: ", error.what()));
    } catch (const Json::exception &) {
        throw fileError(path, "is a damaged workspace: a part of its description is missing or of the wrong kind");
    }
}

bool looksLikeToyWorkspace(const Path &path)
{
    return isOwnFormat(path, toyFormatName);
}

} // namespace alignscope
