#include "core/io/stored/recipe_file.h"

#include "core/align/recipes.h"
#include "core/data/text.h"
#include "core/io/streams/line_reader.h"

#include <algorithm>

namespace alignscope {
namespace {

Json toJson(const Stages &stages)
{
    Json list = Json::array();
    for (const StageSpec &stage : stages) {
        Json object{{"stage", stage.type}};
        if (!stage.label.empty())
            object["label"] = stage.label;
        addOptions(object, stage.options);
        for (const ChannelSpec &channel : stage.channels) {
            Json entry{{"channel", channel.type}};
            addOptions(entry, channel.options);
            object["channels"].push_back(std::move(entry));
        }
        for (const Stages &branch : stage.branches)
            object["branches"].push_back(toJson(branch));
        list.push_back(std::move(object));
    }
    return list;
}

std::string typeIn(const Json &object, const std::string &key)
{
    if (!object.contains(key) || !object[key].is_string())
        throw Error(concat("each ", key, " must be an object that names its kind, as in {\"", key, "\": \"…\"}"));
    return object[key];
}

Json listIn(const Json &object, const std::string &key)
{
    const Json list = object.value(key, Json::array());
    if (!list.is_array())
        throw Error(concat('"', key, "\" must be a list"));
    return list;
}

Stages stagesIn(const Json &list)
{
    if (!list.is_array())
        throw Error("each branch must be a list of stages");
    Stages stages;
    for (const Json &object : list) {
        StageSpec stage{typeIn(object, "stage"), optionsIn(object, {"stage", "label", "channels", "branches"})};
        if (!object.value("label", Json("")).is_string())
            throw Error("a stage's \"label\" must be a string");
        stage.label = object.value("label", "");
        for (const Json &channel : listIn(object, "channels"))
            stage.channels.push_back({typeIn(channel, "channel"), optionsIn(channel, {"channel"})});
        for (const Json &branch : listIn(object, "branches"))
            stage.branches.push_back(stagesIn(branch));
        stages.push_back(std::move(stage));
    }
    return stages;
}

} // namespace

void addOptions(Json &object, const OptionValues &options)
{
    for (const auto &[name, value] : options) {
        object[name] = std::visit(
            []<typename Value>(const Value &held) -> Json {
                if constexpr (std::is_same_v<Value, Auto>)
                    return "auto";
                else
                    return held;
            },
            value);
    }
}

OptionValues optionsIn(const Json &object, std::initializer_list<std::string_view> structural)
{
    OptionValues options;
    for (const auto &[name, value] : object.items()) {
        if (std::find(structural.begin(), structural.end(), name) != structural.end())
            continue;
        if (value.is_boolean())
            options[name] = value.get<bool>();
        else if (value.is_number_integer() && value.get<double>() < 1e18)
            options[name] = value.get<std::int64_t>();
        else if (value.is_number())
            options[name] = value.get<double>();
        else if (value.is_string())
            options[name] = value.get<std::string>();
        else
            throw Error(concat("the option ", inQuotes(name), " must be a number, a string, true or false"));
    }
    return options;
}

std::string recipeText(const Recipe &recipe, int indent)
{
    Json object{{"format_version", recipeFormatVersion}, {"name", recipe.name}};
    addOptions(object, recipe.options);
    object["stages"] = toJson(recipe.stages);
    return jsonText(object, indent);
}

Recipe parseRecipe(std::string_view text)
{
    const Json object = parseJson(text);
    if (!object.contains("stages"))
        throw Error("a recipe must be an object with a list of \"stages\"");
    if (const Json version = object.value("format_version", Json(1));
        version != recipeFormatVersion && version != std::to_string(recipeFormatVersion)) {
        throw Error(concat("the recipe has format version ", jsonText(version), ", but this Alignscope reads version ",
                           recipeFormatVersion));
    }
    const Json name = object.value("name", Json("recipe"));
    if (!name.is_string())
        throw Error("\"name\" must be a string");
    return {name, stagesIn(listIn(object, "stages")), optionsIn(object, {"format_version", "name", "stages"})};
}

Recipe readRecipe(const Path &path, const std::string &encoding)
{
    const std::string text = readText(path, encoding);
    try {
        return completed(parseRecipe(text));
    } catch (const Error &error) {
        throw fileError(path, error.what());
    }
}

} // namespace alignscope
