#include "app/cli/command.h"
#include "app/cli/shell_help.h"
#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/data/text.h"

#include "app/cli/help.h"

#include <set>

namespace alignscope::cli {
namespace {

std::string itemOf(const FlagHelp &flag)
{
    return concat("- `", flag.usage(), "` ", flag.help, flag.fallback.empty() ? "" : concat(" [", flag.fallback, ']'),
                  '\n');
}

/// For each item, the commands that have it, if they are this many or more.
std::map<std::string, std::vector<std::string>> sharedItems(const std::vector<Command> &all, size_t fewest)
{
    std::map<std::string, std::vector<std::string>> owners;
    for (const Command &command : all) {
        for (const FlagHelp &flag : flagsOf(command)) {
            if (!flag.isForReading && flag.name != "--output")
                owners[itemOf(flag)].push_back('`' + command.name + '`');
        }
    }
    std::erase_if(owners, [&](const auto &entry) { return entry.second.size() < fewest; });
    return owners;
}

std::string sharedSection(const std::map<std::string, std::vector<std::string>> &shared)
{
    std::string text = "\n## Shared flags\n\nEvery command takes:\n\n";
    for (const FlagHelp &flag : flagsOf(commonOptions()))
        text += itemOf(flag);
    text +=
        "\nCommands that read vectors take these. Where there are two sides, the first five are for one side each, as "
        "in "
        "`--source-labels` and `--target-labels`, and the two that name columns also hold for both as they stand.\n\n";
    for (const FlagHelp &flag : readingFlags())
        text += itemOf(flag);
    std::map<std::vector<std::string>, std::string> byOwners;
    for (const auto &[item, owners] : shared)
        byOwners[owners] += item;
    for (const auto &[owners, items] : byOwners)
        text += concat("\nOf ", join(owners, ", "), ":\n\n", items);
    return text;
}

std::string stagesSection()
{
    std::string text =
        concat("\n## Stages and channels\n\n`fit` and `recipe` take these. ", aimedFlagsHelp,
               " In a recipe file the name has no dashes in front. `fit --help-all` says more of each.\n");
    std::set<std::string> described;
    for (const Description *description : allDescriptions()) {
        std::string items;
        std::vector<std::string> others;
        for (FlagHelp flag : flagsOf(description->options)) {
            flag.help = firstSentence(flag.help);
            if (described.insert(flag.help).second)
                items += itemOf(flag);
            else
                others.push_back('`' + flag.name + '`');
        }
        text += concat("\n**`", description->name, "`** ", firstSentence(description->help),
                       others.empty() ? "" : " As above: " + join(others, ", ") + '.', '\n', items.empty() ? "" : "\n",
                       items);
    }
    return text;
}

std::string referencePage()
{
    const std::vector<Command> all = commands();
    const auto shared = sharedItems(all, 3);
    std::string page =
        concat("# Reference\n\nThis is the output of `alignscope-cli reference`. Defaults are in brackets. "
               "Progress and warnings go to standard error. The exit status is ",
               exitStatusHelp, '\n', sharedSection(shared), "\n## Commands\n");
    for (const Command &command : all) {
        std::string items;
        for (const FlagHelp &flag : flagsOf(command))
            items += flag.isForReading || shared.contains(itemOf(flag)) ? "" : itemOf(flag);
        page += concat("\n### ", command.name, "\n\n    ", synopsis(command), "\n\n", command.summary, '\n',
                       items.empty() ? "" : "\n", items);
    }
    page += "\n## Methods\n\n";
    for (const Method &method : methods())
        page += concat("- `", method.name, "` ", method.summary, '\n');
    return page + stagesSection();
}

} // namespace

Command referenceCommand()
{
    return {"reference",
            "Print every command, method and option.",
            {},
            {OptionSpec::choice("format", {}, {"markdown", "man", "bash"},
                                "As a page of the manual, as a man page, or as completions for bash.")},
            [](const Invocation &call) {
                const std::string &format = call.options.choice("format");
                const std::string page = format == "man" ? manPage()
                    : format == "bash"                   ? bashCompletions()
                                                         : referencePage();
                return Report{{{format, page}}, page};
            }};
}

} // namespace alignscope::cli
