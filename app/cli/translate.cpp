#include "app/cli/inputs.h"
#include "core/data/text.h"
#include "core/io/streams/line_reader.h"
#include "core/retrieve/translations.h"

#include <unistd.h>

#include <iomanip>

namespace alignscope::cli {
namespace {

std::vector<std::string> wordsOf(const Invocation &call)
{
    std::vector<std::string> words = call.arguments.at("WORD");
    if (words.empty() && isatty(STDIN_FILENO) == 0) {
        InputFile input = InputFile::standardInput();
        LineReader reader(input, call.text("--encoding"));
        for (LineReader::Line line; reader.next(line);) {
            if (!trimmed(line.text).empty())
                words.emplace_back(trimmed(line.text));
        }
    }
    if (words.empty())
        throw OptionError("give the labels to look up as arguments, or one a line on standard input");
    return words;
}

Report runTranslate(const Invocation &call)
{
    const std::vector<std::string> words = wordsOf(call);
    const Search search = loadSearch(call);
    Indices rows;
    std::vector<std::string> unknown;
    for (const std::string &word : words) {
        if (const auto row = search.queries().find(word))
            rows.push_back(*row);
        else
            unknown.push_back(concat(inQuotes(word), " is not in ", search.queries().name()));
    }
    if (rows.empty())
        throw Error(unknown.front() + (unknown.size() > 1 ? ", nor are the others" : ""));
    call.console.warn(unknown);
    const auto lists = call.console.track("Searching", [&] {
        return translate(search.space, rows, call.options.integer("top"), search.rule, search.verdict.trust());
    });

    Report report;
    report.json["retrieval"] = call.options.choice("retrieval");
    auto list = lists.begin();
    for (const std::string &word : words) {
        Json entry{{"word", word}, {"known", search.queries().find(word).has_value()}, {"candidates", Json::array()}};
        if (entry["known"]) {
            report.text += displayText(word) + '\n';
            for (const Translation &found : *list++) {
                const std::string &label = search.answers().labels()[found.target];
                entry["candidates"].push_back({{"word", label},
                                               {"score", found.score},
                                               {"cosine", found.cosine},
                                               {"confidence", found.confidence}});
                report.text += concat(std::setw(9), percentText(found.confidence), "  ", displayText(label), '\n');
            }
        }
        report.json["translations"].push_back(std::move(entry));
    }
    return report;
}

} // namespace

Command translateCommand()
{
    Command command{"translate",
                    "Show the best matches of some rows, with their confidence.",
                    {},
                    {OptionSpec::integer("top", {}, 5, 1, 1000, "The matches to show for each row.")},
                    runTranslate};
    addMapAndSides(command, Retrieval::Csls);
    command.arguments.push_back(
        {"WORD", "The labels of those rows. Without any, they are read from standard input, one a line.",
         Argument::Need::AnyNumber});
    return command;
}

} // namespace alignscope::cli
