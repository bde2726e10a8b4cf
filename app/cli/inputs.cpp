#include "app/cli/inputs.h"

#include "core/data/text.h"
#include "core/io/lists/pair_file.h"
#include "core/io/stored/joined_map_file.h"
#include "core/io/streams/csv.h"
#include "core/workflow/joining.h"

#include <algorithm>

namespace alignscope::cli {
namespace {

bool declares(const Command &command, const std::string &flag)
{
    return std::any_of(command.arguments.begin(), command.arguments.end(),
                       [&](const Argument &argument) { return argument.name == flag; });
}

template <typename List>
void appendFlags(List &flags, const List &more)
{
    flags.insert(flags.end(), more.begin(), more.end());
}

/// Two files of one name are told apart by their folders.
std::string shortNameOf(const Invocation &call, const std::string &file, std::optional<Side> side)
{
    if (!side || !call.arguments.contains("SOURCE"))
        return Path(call.text(file)).filename();
    return DatasetFiles{call.text("SOURCE"), call.text("TARGET")}.shortNames()[*side];
}

VectorTable readShowingProgress(const Invocation &call, const std::string &file, std::optional<Side> side)
{
    const ReadOptions options = readOptions(call, side);
    return call.console.track("Reading " + shortNameOf(call, file, side),
                              [&] { return readVectors(call.text(file), options); });
}

SavedMap twoPartsOfJoin(const Invocation &call)
{
    if (!call.arguments.contains("--parts"))
        throw fileError(call.text("MAP"), "is a map of several parts, and this command takes one that fit wrote");
    const JoinResult joined = readJoinedMap(call.text("MAP"));
    const std::vector<std::string> names = partsOfFiles(call, joined, {call.text("SOURCE"), call.text("TARGET")});
    return mapBetween(joined, names[0], names[1]);
}

} // namespace

void addReading(Command &command)
{
    command.options.push_back(maxRowsOption());
    command.arguments.push_back(encodingFlag());
}

void addLabelRules(Command &command)
{
    appendFlags(command.options, labelRuleOptions());
}

void addFileChoices(Command &command, const std::string &file, std::optional<Side> side)
{
    appendFlags(command.arguments, fileChoiceFlags(file, side));
}

void addChoicesOfSides(Command &command, const BySide<std::string> &files)
{
    if (!declares(command, "--label-column"))
        appendFlags(command.arguments, columnFlags("both sides", {}));
    for (const Side side : bothSides)
        addFileChoices(command, files[side], side);
    addReading(command);
}

void addBothSides(Command &command)
{
    command.arguments.insert(
        command.arguments.end(),
        {{"SOURCE", "The vectors to map from: a file, or a language model's folder.", Argument::Need::Required},
         {"TARGET", "The vectors to map to.", Argument::Need::Required}});
    addChoicesOfSides(command, {"SOURCE", "TARGET"});
    addLabelRules(command);
}

void addMapAndSides(Command &command)
{
    command.arguments.push_back({"MAP", "A map that fit or join wrote.", Argument::Need::Required});
    command.arguments.push_back({"--parts", "Of a join's map: the parts of the files, if their names do not say.",
                                 Argument::Need::Optional, "A,B"});
    addBothSides(command);
}

void addMapAndSides(Command &command, Retrieval fallback)
{
    addMapAndSides(command);
    const OptionSpecs ofSearch = describeOptions(SearchSettings{fallback});
    command.options.insert(command.options.end(), ofSearch.begin(), ofSearch.end());
}

VectorTable readTable(const Invocation &call, const std::string &file, Side side)
{
    VectorTable table = readShowingProgress(call, file, side);
    call.console.warn(table.warnings);
    return table;
}

EmbeddingSetPtr loadSide(const Invocation &call, Side side, const SpaceRecords &fittedOn)
{
    VectorTable table = readShowingProgress(call, side == Side::Source ? "SOURCE" : "TARGET", side);
    conformTo(fittedOn, side, table.vectors, table);
    auto set = std::make_shared<const EmbeddingSet>(std::move(table));
    call.console.warn(set->warnings());
    return set;
}

Lexicon loadPairs(const Invocation &call, const std::string &flag, const EmbeddingSet &source,
                  const EmbeddingSet &target)
{
    Lexicon lexicon = lookUp(readPairs(call.text(flag), call.text("--encoding")), source, target);
    call.console.warn(lexicon.warnings);
    return lexicon;
}

std::vector<Path> inputPaths(const Invocation &call)
{
    std::vector<Path> paths;
    for (const auto &[name, values] : call.arguments) {
        if (!isOutputFlag(name) && !name.ends_with("tensor") && !name.ends_with("column") && name != "--obsm-key"
            && name != "--by" && name != "--parts" && name != "--part" && name != "--into") {
            for (const std::string &value : values)
                std::ranges::copy(withCompanions(value), std::back_inserter(paths));
        }
    }
    return paths;
}

std::vector<std::string> partsOfFiles(const Invocation &call, const JoinResult &joined, const std::vector<Path> &paths)
{
    std::vector<std::string> names = call.has("--parts") ? splitCells(call.text("--parts"), ',') : partNamesOf(paths);
    const auto isUnknown = [&](const std::string &name) { return joined.space.find(name) == nullptr; };
    if (names.size() != paths.size() || (!call.has("--parts") && std::ranges::any_of(names, isUnknown)))
        throw OptionError(concat("say with --parts A,B", paths.size() > 2 ? ",…" : "",
                                 " which of the map's parts the files are: ", quotedList(joined.space.names())));
    return names;
}

SavedMap loadMap(const Invocation &call)
{
    SavedMap saved = looksLikeJoinedMap(call.text("MAP")) ? twoPartsOfJoin(call) : readMap(call.text("MAP"));
    call.console.warn(warningsAboutMap(call.text("MAP"), saved.verdict));
    return saved;
}

std::string obsmKeyOf(const Invocation &call)
{
    std::string key = call.has("--obsm-key") ? call.text("--obsm-key") : ApplyJob().obsmKey;
    if (key.empty() || key.find('/') != std::string::npos)
        throw OptionError("--obsm-key must be a name without a slash");
    return key;
}

Search loadSearch(const Invocation &call)
{
    const SavedMap saved = loadMap(call);
    return {saved.mapping, saved.verdict, loadSide(call, Side::Source, saved.fittedOn),
            loadSide(call, Side::Target, saved.fittedOn),
            call.options.values().contains("retrieval") ? settingsFrom<SearchSettings>(call.options)
                                                        : SearchSettings()};
}

} // namespace alignscope::cli
