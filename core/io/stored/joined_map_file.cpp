#include "core/io/stored/joined_map_file.h"

#include "core/data/text.h"
#include "core/io/stored/mapping_tensors.h"
#include "core/io/stored/stored_values.h"
#include "core/io/stored/verdict_json.h"

#include <algorithm>

namespace alignscope {
namespace {

constexpr std::string_view joinedFormatName = "alignscope-joined-map";

constexpr std::array<std::pair<const char *, double PartReport::*>, 5> partMeasures{
    {{"mixing_before", &PartReport::mixingBefore},
     {"mixing_after", &PartReport::mixingAfter},
     {"kept", &PartReport::kept},
     {"moved", &PartReport::moved},
     {"matched", &PartReport::matched}}};

std::string prefixOfPart(size_t part)
{
    return concat("part", part + 1, '_');
}

Json listOfTexts(const std::vector<std::string> &texts)
{
    Json list = Json::array();
    for (const std::string &text : texts)
        list.push_back(fromBytes(text));
    return list;
}

std::vector<std::string> textsIn(const Json &list)
{
    std::vector<std::string> texts;
    for (const Json &text : list)
        texts.push_back(toBytes(text));
    return texts;
}

Json numberOrNull(const std::optional<double> &number)
{
    return number && std::isfinite(*number) ? Json(*number) : Json();
}

std::optional<double> numberIn(const Json &value)
{
    return value.is_null() ? std::nullopt : std::optional(value.get<double>());
}

Json partJson(const PartReport &part, const SharedSpace &space)
{
    Json object{{"name", part.name},
                {"rows", part.rows},
                {"dimensions", space.part(part.name).width},
                {"verdict", Verdict{part.outcome}.name()},
                {"reason", part.reason}};
    if (space.isLinked) {
        object["grain"] =
            part.grain == Verdict::Grain::Unknown ? Json() : Json(Verdict{.grain = part.grain}.grainName());
        object["foscttm"] = numberOrNull(part.foscttm);
        return object;
    }
    for (const auto &[key, member] : partMeasures)
        object[key] = std::isfinite(part.*member) ? part.*member : 0;
    object["left_alone"] = Json::array();
    for (const LoneRegion &region : part.loneRegions)
        object["left_alone"].push_back(
            {{"rows", region.rows}, {"examples", region.examples}, {"value", region.commonestValue}});
    return object;
}

PartReport partIn(const Json &object, const std::string &name, bool isLinked)
{
    PartReport part{name, object.at("rows"), Verdict::outcomeNamed(object.at("verdict").get<std::string>()),
                    object.at("reason")};
    if (isLinked) {
        part.grain = Verdict::grainNamed(object.at("grain").is_null() ? "" : object.at("grain").get<std::string>());
        part.foscttm = numberIn(object.at("foscttm"));
        return part;
    }
    for (const auto &[key, member] : partMeasures)
        part.*member = object.at(key);
    for (const Json &region : object.at("left_alone"))
        part.loneRegions.push_back({region.at("rows"), region.at("examples"), region.at("value")});
    part.grain = Verdict::Grain::Groups;
    return part;
}

Json linksJson(const std::vector<PartLink> &links)
{
    Json list = Json::array();
    for (const PartLink &link : links)
        list.push_back({{"source", link.source},
                        {"target", link.target},
                        {"verdict", Verdict{link.outcome}.name()},
                        {"strength", link.strength},
                        {"pairs", link.pairs},
                        {"cycle", numberOrNull(link.cycle)}});
    return list;
}

/// The summary has names as text, and the space as the user's bytes.
PartLink linkIn(const Json &object, const JoinResult &result, const Json &parts)
{
    const auto nameOf = [&](const char *key) {
        const auto found =
            std::ranges::find_if(parts, [&](const Json &part) { return part.at("name") == object.at(key); });
        const auto place = static_cast<size_t>(found - parts.begin());
        if (place >= result.parts.size())
            throw Error("a link names no part");
        return result.parts[place].name;
    };
    return {nameOf("source"),      nameOf("target"),   Verdict::outcomeNamed(object.at("verdict").get<std::string>()),
            object.at("strength"), object.at("pairs"), numberIn(object.at("cycle"))};
}

SpacePart spacePartIn(const TensorFile &file, const std::string &prefix, const Json &object, bool isLinked)
{
    SpacePart part{toBytes(object.at("name")), object.at("dimensions"), chainIn(file, prefix, "into"),
                   chainIn(file, prefix, "back")};
    if (part.width < 1 || part.width > 1'000'000'000)
        throw Error("a part has no width");
    const auto anchors = file.tensors.find(prefix + "anchors");
    part.anchors = anchors != file.tensors.end() ? anchors->second : Matrix(0, part.width);
    part.groupsOfAnchors = textsIn(object.at("groups_of_anchors"));
    if (isLinked) {
        part.labelsOfAnchors = textsIn(object.at("labels_of_anchors"));
        part.dimensionNames = textsIn(object.at("dimension_names"));
    }
    const Index shared = outputWidth(part.into, part.width);
    const auto fits = [](const std::vector<std::string> &names, Index count) {
        return names.empty() || std::ssize(names) == count;
    };
    if (shared == 0 || outputWidth(part.back, shared) != part.width || part.anchors.cols() != part.width
        || !part.anchors.allFinite() || !fits(part.groupsOfAnchors, part.anchors.rows())
        || !fits(part.dimensionNames, part.width)
        || (isLinked ? std::ssize(part.labelsOfAnchors) != part.anchors.rows() : shared != part.width))
        throw Error("the shapes of its tensors do not fit each other");
    return part;
}

} // namespace

Json joinSummary(const JoinResult &result)
{
    const Verdict &verdict = result.verdict;
    Json object{{"verdict", verdict.name()},
                {"reason", verdict.reason},
                {"advice", verdict.advice},
                {"features", verdict.featuresName()},
                {"candidates", findingsOf(verdict).at("candidates")},
                {"dimensions", result.space.width()},
                {"seed", result.settings.seed},
                {"stopped", result.stopped},
                {"check", nullptr},
                {"parts", Json::array()}};
    if (result.check)
        object["check"] = {
            {"column", result.check->column}, {"before", result.check->before}, {"after", result.check->after}};
    for (const PartReport &part : result.parts)
        object["parts"].push_back(partJson(part, result.space));
    if (result.space.isLinked)
        object["links"] = linksJson(result.links);
    return object;
}

void addJoin(TensorFile &file, const JoinResult &result)
{
    Json parts = Json::array();
    for (const SpacePart &part : result.space.parts) {
        const std::string prefix = prefixOfPart(parts.size());
        addChain(file, prefix, "into", part.into);
        addChain(file, prefix, "back", part.back);
        if (part.anchors.rows() > 0)
            file.tensors[prefix + "anchors"] = part.anchors;
        parts.push_back({{"name", fromBytes(part.name)},
                         {"dimensions", part.width},
                         {"groups_of_anchors", listOfTexts(part.groupsOfAnchors)}});
        if (result.space.isLinked)
            parts.back().update({{"labels_of_anchors", listOfTexts(part.labelsOfAnchors)},
                                 {"dimension_names", listOfTexts(part.dimensionNames)}});
    }
    Json settings = Json::object();
    for (const auto &[name, value] : optionValuesOf(result.settings))
        settings[name] = fromBytes(optionText(value));
    file.metadata.insert({{"parts", jsonText(parts)},
                          {"settings", jsonText(settings)},
                          {"dimension_names", jsonText(listOfTexts(result.dimensionNames))},
                          {"verdict", result.verdict.name()},
                          {"summary", jsonText(joinSummary(result))}});
}

JoinResult joinIn(const TensorFile &file)
{
    const Json summary = parseJson(file.field("summary"));
    const Json settings = parseJson(file.field("settings"));
    OptionValues options;
    for (const auto &[name, value] : settings.items())
        options[name] = toBytes(value);
    JoinResult result{
        {},
        settingsFrom<JoinSettings>({describeOptions<JoinSettings>(), options, "a join"}),
        withFindings({Verdict::outcomeNamed(file.field("verdict")), summary.at("reason"), summary.at("advice")},
                     summary),
        {}};
    const bool isLinked = result.space.isLinked = summary.contains("links");
    for (const Json &part : parseJson(file.field("parts"))) {
        const size_t place = result.parts.size();
        result.space.parts.push_back(spacePartIn(file, prefixOfPart(place), part, isLinked));
        result.parts.push_back(partIn(summary.at("parts").at(place), result.space.parts.back().name, isLinked));
    }
    for (const Json &link : summary.value("links", Json::array()))
        result.links.push_back(linkIn(link, result, summary.at("parts")));
    result.dimensionNames = textsIn(parseJson(file.field("dimension_names")));
    const auto isOdd = [&](const SpacePart &part) {
        return outputWidth(part.into, part.width) != result.space.width();
    };
    if (result.parts.empty() || std::ranges::any_of(result.space.parts, isOdd)
        || (!result.dimensionNames.empty() && std::ssize(result.dimensionNames) != result.space.width()))
        throw Error("its parts do not fit each other");
    if (const Json &check = summary.at("check"); !check.is_null())
        result.check = {check.at("column"), check.at("before"), check.at("after")};
    result.stopped = summary.at("stopped");
    return result;
}

void writeJoinedMap(const Path &path, const JoinResult &result)
{
    TensorFile file;
    file.metadata = {
        {"format", std::string(joinedFormatName)},
        {"format_version", std::to_string(joinedMapFormatVersion)},
        {"orientation",
         "x holds one vector a row, and the other names are this file's tensors. For the Nth entry of parts, "
         "partN_formula_into takes its rows into the shared space, and partN_formula_back out of it."}};
    addJoin(file, result);
    writeSafetensors(path, file);
}

JoinResult readJoinedMap(const Path &path)
{
    const TensorFile file = readOwnFormat(path, joinedFormatName, joinedMapFormatVersion, "a map that join wrote");
    try {
        return joinIn(file);
    } catch (const Error &error) {
        throw fileError(path, concat("is a damaged map: ", error.what()));
    } catch (const Json::exception &) {
        throw fileError(path, "is a damaged map: a part of its description is missing or of the wrong kind");
    }
}

bool looksLikeJoinedMap(const Path &path)
{
    return isOwnFormat(path, joinedFormatName);
}

std::string formulaOfPart(const JoinResult &result, size_t part)
{
    TensorFile file;
    addChain(file, prefixOfPart(part), "into", result.space.parts.at(part).into);
    return file.field(prefixOfPart(part) + "formula_into");
}

} // namespace alignscope
