#include "app/cli/inputs.h"

#include "core/io/lists/pair_file.h"
#include "core/io/stored/map_file.h"

namespace alignscope::cli {
namespace {

std::string tensorFlag(const std::string &labelsFlag)
{
    return labelsFlag.substr(0, labelsFlag.rfind("labels")) + "tensor";
}

VectorTable readQuietly(const Invocation &call, const std::string &name, const std::string &labelsFlag)
{
    const Path path = call.text(name);
    const ReadOptions options = readOptions(call, labelsFlag);
    return call.console.track("Reading " + path.filename().string(), [&] { return readVectors(path, options); });
}

} // namespace

void addVectorFile(Command &command, const std::string &name, const std::string &help, const std::string &labelsFlag)
{
    command.arguments.push_back({name, help, Argument::Need::Required});
    command.arguments.push_back(
        {labelsFlag,
         "The labels of " + name + ": one a line, a metadata.tsv or a tokenizer.json. By default those beside it."});
    command.arguments.push_back({tensorFlag(labelsFlag),
                                 "Which tensor or member of " + name + ", where it has several.",
                                 Argument::Need::Optional, "NAME"});
    addReading(command);
}

ReadOptions readOptions(const Invocation &call)
{
    return {call.options.integerOr("max-rows", ReadOptions().maxRows), call.text("--encoding")};
}

ReadOptions readOptions(const Invocation &call, const std::string &labelsFlag)
{
    ReadOptions options = readOptions(call);
    options.labels = call.text(labelsFlag);
    options.tensor = call.text(tensorFlag(labelsFlag));
    return options;
}

void addReading(Command &command)
{
    if (findOption(command.options, "max-rows") != nullptr)
        return;
    command.options.push_back(OptionSpec::integer("max-rows", {}, {}, 1, 1e15,
                                                  "Read only this many rows of each vector file. By default all."));
    command.arguments.push_back({"--encoding",
                                 "The encoding of text files without a byte-order mark. By default UTF-8.",
                                 Argument::Need::Optional, "NAME"});
}

void addBothSides(Command &command)
{
    addVectorFile(command, "SOURCE", "The vectors to map from.", "--source-labels");
    addVectorFile(command, "TARGET", "The vectors to map to.", "--target-labels");
}

void addMapAndSides(Command &command)
{
    command.arguments.push_back({"MAP", "A map that fit wrote.", Argument::Need::Required});
    addBothSides(command);
}

void addMapAndSides(Command &command, Retrieval fallback)
{
    addMapAndSides(command);
    OptionSpec retrieval =
        OptionSpec::choice("retrieval", {}, retrievalNames(),
                           "How answers are ranked. CSLS and GC both hold back rows that are near everything.");
    retrieval.fallback = retrievalNames()[static_cast<size_t>(fallback)];
    command.options.push_back(std::move(retrieval));
    command.options.push_back(OptionSpec::choice(
        "space", {}, {"shared", "target"}, "Compare in the shared space, or against the answers' untouched vectors."));
    command.options.push_back(OptionSpec::toggle(
        "reverse", {}, false, "Go from target to source. Files and pair columns keep the order given to fit."));
}

VectorTable readTable(const Invocation &call, const std::string &name, const std::string &labelsFlag)
{
    VectorTable table = readQuietly(call, name, labelsFlag);
    call.console.warn(table.warnings);
    return table;
}

EmbeddingSetPtr loadSet(const Invocation &call, const std::string &name, const std::string &labelsFlag)
{
    auto set = std::make_shared<const EmbeddingSet>(readQuietly(call, name, labelsFlag));
    call.console.warn(set->warnings());
    return set;
}

EmbeddingSetPtr loadSource(const Invocation &call)
{
    return loadSet(call, "SOURCE", "--source-labels");
}

EmbeddingSetPtr loadTarget(const Invocation &call)
{
    return loadSet(call, "TARGET", "--target-labels");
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
        if (name != "--output" && name != "--gradient" && !name.ends_with("tensor") && !values.empty()) {
            for (Path &path : withCompanions(values.back()))
                paths.push_back(std::move(path));
        }
    }
    return paths;
}

SavedMap loadMap(const Invocation &call)
{
    SavedMap saved = readMap(call.text("MAP"));
    if (saved.verdict == "failed")
        call.console.warn({call.text("MAP") + ": the fit that made this map failed, so its matches mean nothing"});
    return saved;
}

Search loadSearch(const Invocation &call)
{
    const SavedMap saved = loadMap(call);
    const Mapping &mapping = saved.mapping;
    Search search;
    search.verdict = Verdict::outcomeNamed(saved.verdict);
    search.source = loadSource(call);
    search.target = loadTarget(call);
    requireWidths(mapping, *search.source, *search.target);
    if (!call.options.values().contains("retrieval")) {
        search.space = searchSpace(mapping, *search.source, *search.target);
        return search;
    }
    search.reversed = call.options.isOn("reverse");
    search.rule = retrievalNamed(call.options.choice("retrieval"));
    search.space = searchSpace(search.reversed ? mapping.reversed() : mapping, search.queries(), search.answers(),
                               call.options.choice("space") == "shared" ? Space::Shared : Space::Target);
    return search;
}

} // namespace alignscope::cli
