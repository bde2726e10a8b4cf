#include "core/sweep/sweep_file.h"

#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/data/random.h"
#include "core/data/text.h"
#include "core/io/stored/recipe_file.h"
#include "core/io/streams/line_reader.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <map>
#include <utility>

namespace alignscope {
namespace {

constexpr size_t mostRuns = 100000;

OptionValue valueOf(const std::string &name, const Json &value)
{
    return optionsIn({{name, value}}).at(name);
}

void allowOnly(const Json &object, const std::vector<std::string> &keys, std::string_view owner)
{
    if (!object.is_object())
        throw Error(concat(owner, " must be an object"));
    for (const auto &entry : object.items()) {
        if (std::find(keys.begin(), keys.end(), entry.key()) == keys.end())
            throw Error(concat(owner, " has no key ", inQuotes(entry.key()), "; it has ", join(keys, ", ")));
    }
}

template <typename Value>
Value entry(const Json &object, const std::string &key, const Value &fallback, std::string_view wanted)
{
    const Json given = object.value(key, Json(fallback));
    if (given.type() != Json(fallback).type() && !(given.is_number() && Json(fallback).is_number()))
        throw Error(concat('"', key, "\" must be ", wanted));
    return given.get<Value>();
}

bool isWholeOption(const std::string &name)
{
    const OptionSpec *spec = findOption(runSpecOptions(), name);
    spec = spec != nullptr ? spec : findRecipeOption(name);
    return spec != nullptr && spec->type == OptionSpec::Type::Integer;
}

OptionValue draw(const std::string &name, const Json &source, Random &random)
{
    if (source.is_array() && !source.empty())
        return valueOf(name, source[random.below(std::ssize(source))]);
    if (!source.is_object() || !source.contains("from") || !source.contains("to"))
        throw Error(concat("the random option ", inQuotes(name), " must be a list, or have \"from\" and \"to\""));
    allowOnly(source, {"from", "to", "log"}, "a range");
    const double from = entry(source, "from", 0.0, "a number");
    const double to = entry(source, "to", 0.0, "a number");
    const bool logarithmic = entry(source, "log", false, "true or false");
    if (from > to || (logarithmic && from <= 0))
        throw Error(concat("the range of ", inQuotes(name), " must rise, and with \"log\" begin above 0"));
    const double along = random.uniform();
    const double value = logarithmic ? from * std::pow(to / from, along) : std::lerp(from, to, along);
    // Rounded, so that every machine of a cluster draws the same.
    return std::clamp(isWholeOption(name) ? std::round(value)
                                          : std::strtod(concat(std::setprecision(4), value).c_str(), nullptr),
                      from, to);
}

std::vector<OptionValues> randomPoints(const Json &search, std::vector<std::string> &varied)
{
    allowOnly(search, {"runs", "seed", "options"}, "\"random\"");
    const auto whole = [&](const char *key, std::int64_t fallback, double least) {
        return std::get<std::int64_t>(
            OptionSpec::integer(key, {}, fallback, least, key[0] == 'r' ? mostRuns : 4294967295.0, {})
                .checked(valueOf(key, search.value(key, Json(fallback)))));
    };
    std::vector<OptionValues> points(whole("runs", 20, 1));
    Random random(whole("seed", 0, 0));
    const Json options = entry(search, "options", Json::object(), "an object");
    if (options.empty())
        throw Error("\"random\" needs \"options\" to draw");
    for (const auto &option : options.items())
        varied.push_back(option.key());
    for (OptionValues &point : points) {
        for (const auto &[name, source] : options.items())
            point[name] = draw(name, source, random);
    }
    return points;
}

std::vector<OptionValues> pointsOf(const Json &object, std::vector<std::string> &varied)
{
    std::vector<OptionValues> points =
        object.contains("random") ? randomPoints(object["random"], varied) : std::vector<OptionValues>(1);
    Json grid = entry(object, "grid", Json::object(), "an object of lists");
    if (object.contains("seeds"))
        grid["seed"] = object["seeds"];
    for (const auto &[name, values] : grid.items()) {
        if (!values.is_array() || values.empty())
            throw Error(concat("the grid's ", inQuotes(name), " must be a list of values"));
        if (std::find(varied.begin(), varied.end(), name) != varied.end())
            throw Error(concat(inQuotes(name), " is both in the grid and drawn at random"));
        if (points.size() * values.size() > mostRuns)
            throw Error(concat("it has more than ", counted(mostRuns, "run")));
        varied.push_back(name);
        for (const OptionValues &point : std::exchange(points, {})) {
            for (const Json &value : values)
                points.emplace_back(point)[name] = valueOf(name, value);
        }
    }
    if (varied.empty())
        throw Error("it needs a \"grid\" or a \"random\" search");
    return points;
}

/// An option need not apply to every method of a sweep, but it must to one.
std::vector<RunSpec> runsOf(const RunSpec &base, const std::vector<OptionValues> &points)
{
    std::vector<RunSpec> runs;
    std::map<std::string, Recipe> recipes;
    std::map<std::pair<std::string, std::string>, bool> applies;
    std::map<std::string, bool> used;
    for (const OptionValues &point : points) {
        RunSpec &run = runs.emplace_back(base);
        for (const auto &[name, value] : point)
            run.options[name] = value;
        if (const auto method = run.options.extract("method"))
            run.method = optionText(method.mapped());
        if (!recipes.contains(run.method))
            recipes[run.method] = recipeFor({run.method, {}, {}, run.recipe}, {});
        std::erase_if(run.options, [&](const auto &option) {
            const auto [known, isNew] = applies.emplace(std::pair(run.method, option.first), false);
            if (isNew)
                known->second = findOption(runSpecOptions(), option.first) != nullptr
                    || hasOption(recipes[run.method], option.first);
            used[option.first] |= known->second;
            return !known->second;
        });
        // These two throw for a wrong value.
        run.seed();
        OptionValues ofRecipe = run.options;
        std::erase_if(ofRecipe,
                      [](const auto &option) { return findOption(runSpecOptions(), option.first) != nullptr; });
        withOptions(recipes[run.method], ofRecipe);
    }
    for (const auto &[name, anywhere] : used) {
        if (!anywhere)
            throw Error(concat("the option ", inQuotes(name), " applies to none of its methods"));
    }
    return runs;
}

std::vector<std::string> sweepKeys()
{
    std::vector<std::string> keys{"format_version", "source",     "target",    "pairs",      "test",
                                  "max-rows",       "method",     "recipe",    "options",    "grid",
                                  "seeds",          "random",     "rank",      "validation", "label-column",
                                  "vector-column",  "lower-case", "raw-tokens"};
    for (const Side side : bothSides) {
        for (const auto &choice : namedChoices)
            keys.push_back(concat(sideName(side), '-', choice.first));
        for (const auto &choice : fileChoices)
            keys.push_back(concat(sideName(side), '-', choice.first));
    }
    return keys;
}

/// The keys that are named after the flags for reading.
void readChoices(const Json &object, const Path &folder, DatasetFiles &files)
{
    files.reading.lowerCase = entry(object, "lower-case", false, "true or false");
    files.reading.rawTokens = entry(object, "raw-tokens", false, "true or false");
    for (const Side side : bothSides) {
        for (const auto &[key, member] : namedChoices) {
            const auto ofBoth = entry<std::string>(object, std::string(key), "", "a name");
            files.choices[side].*member = entry(object, concat(sideName(side), '-', key), ofBoth, "a name");
        }
        for (const auto &[key, member] : fileChoices) {
            const auto name = entry<std::string>(object, concat(sideName(side), '-', key), "", "a file name");
            files.choices[side].*member = name.empty() ? Path() : folder / name;
        }
    }
}

SweepSpec specIn(const Json &object, const Path &folder, const std::string &encoding)
{
    allowOnly(object, sweepKeys(), "a sweep");
    if (object.value("format_version", Json(1)) != sweepFormatVersion)
        throw Error(concat("this Alignscope reads sweeps of format version ", sweepFormatVersion));
    const auto pathOf = [&](const std::string &key) {
        const auto name = entry<std::string>(object, key, "", "a file name");
        return name.empty() ? Path() : folder / name;
    };
    SweepSpec spec;
    spec.files = {pathOf("source"), pathOf("target"), pathOf("pairs"), pathOf("test"), {.encoding = encoding}};
    if (spec.files.source.empty() || spec.files.target.empty())
        throw Error("it needs a \"source\" and a \"target\"");
    readChoices(object, folder, spec.files);
    if (object.contains("max-rows"))
        spec.files.reading.maxRows = std::get<std::int64_t>(
            OptionSpec::integer("max-rows", {}, 1, 1, 1e15, {}).checked(valueOf("max-rows", object["max-rows"])));

    const OptionValue rank =
        entry<std::string>(object, "rank", object.contains("validation") ? "validation" : "agreement", "a word");
    spec.ranksByValidation =
        optionText(OptionSpec::choice("rank", {}, {"agreement", "validation"}, {}).checked(rank)) == "validation";
    if (object.contains("validation") && object["validation"].is_string())
        spec.validationFile = pathOf("validation");
    else if (object.contains("validation") || spec.ranksByValidation)
        spec.validationShare =
            std::get<double>(OptionSpec::real("validation", {}, 0.1, 0.001, 0.9, {})
                                 .checked(entry(object, "validation", 0.1, "a share or a file name")));
    if (spec.validationShare > 0 && spec.files.pairs.empty())
        throw Error("validation needs \"pairs\" to set some aside, or a file of its own");

    RunSpec base{entry<std::string>(object, "method", "auto", "a method's name"),
                 optionsIn(entry(object, "options", Json::object(), "an object"))};
    const std::vector<OptionValues> points = pointsOf(object, spec.varied);
    if (object.contains("recipe")) {
        if (object.contains("method") || points.front().contains("method") || base.options.contains("method"))
            throw Error("give either a method or a \"recipe\", not both");
        base.recipe = readRecipe(base.recipeFile = pathOf("recipe"), encoding);
    }
    spec.runs = runsOf(base, points);
    return spec;
}

} // namespace

SweepSpec readSweepSpec(const Path &path, const std::string &encoding)
{
    const std::string text = readText(path, encoding);
    try {
        return specIn(parseJson(text), path.parent_path(), encoding);
    } catch (const Error &error) {
        throw fileError(path, error.what());
    }
}

} // namespace alignscope
