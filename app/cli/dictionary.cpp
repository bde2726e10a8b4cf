#include "app/cli/inputs.h"
#include "app/cli/many_parts.h"
#include "core/data/text.h"
#include "core/io/lists/dictionary_file.h"

namespace alignscope::cli {
namespace {

Report runDictionary(const Invocation &call)
{
    const Path output = call.text("--output");
    checkOutput(output, inputPaths(call));
    if (call.has("MORE"))
        return runWideDictionary(call);
    const Search search = loadSearch(call);
    std::vector<Translation> entries = call.console.track("Searching", [&] {
        return induceDictionary(search.space, call.options.integerOr("words", search.queries().rows()),
                                call.options.integer("top"), search.rule, search.verdict.trust());
    });
    if (search.querySide == Side::Target) {
        for (Translation &entry : entries)
            std::swap(entry.source, entry.target);
    }
    writeDictionary(output, entries, *search.source, *search.target);
    return {{{"pairs", entries.size()}, {"retrieval", call.options.choice("retrieval")}, {"output", output.string()}},
            concat("Wrote ", counted(std::ssize(entries), "pair"), " to ", displayText(output.string()), '\n')};
}

} // namespace

Command dictionaryCommand()
{
    Command command{"dictionary",
                    "Write the best match of every source row. The table also serves as a pair list.",
                    {},
                    {OptionSpec::integer("top", {}, 1, 1, 1000, "The matches to write for each row."),
                     OptionSpec::integer("words", {}, {}, 1, 1e15, "Match only this many of the first rows.")},
                    runDictionary};
    addMapAndSides(command, Retrieval::Csls);
    addMoreParts(command, "Further parts of a join. The list then has a column for each, and their mean confidence.");
    command.arguments.push_back(
        {"--output", "Where it goes: with commas if it ends in .csv, otherwise with tabs.", Argument::Need::Required});
    return command;
}

} // namespace alignscope::cli
