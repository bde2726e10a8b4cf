#include "app/cli/command.h"
#include "app/cli/shell_help.h"
#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/data/text.h"

namespace alignscope::cli {
namespace {

std::string optionRows(const OptionSpecs &specs)
{
    std::string rows;
    for (const OptionSpec &spec : specs) {
        const bool isSwitch = spec.type == OptionSpec::Type::Switch;
        const std::string values = isSwitch
            ? (std::get<bool>(spec.fallback) ? concat("on, unless `--no-", spec.name, '`') : "")
            : concat(spec.allowedText(), "; default ", optionText(spec.fallback));
        rows += concat("| `--", spec.name, "` | ", values, " | ", spec.help, " |\n");
    }
    return rows;
}

constexpr std::string_view tableHead = "\n| Name | Values | Meaning |\n|---|---|---|\n";

std::string commandSection(const Command &command)
{
    std::string rows;
    for (const Argument &argument : command.arguments) {
        const std::string name = argument.name == "--output" ? "-o" : argument.name;
        rows +=
            concat("| `", name, "` | ", argument.isFlag() ? argument.placeholder : "", " | ", argument.help, " |\n");
    }
    rows += optionRows(command.options);
    return concat("\n### ", command.name, "\n\n    ", synopsis(command), "\n\n", command.summary,
                  command.takesRecipeOptions ? " It also takes the options of stages and channels.\n" : "\n",
                  rows.empty() ? "" : tableHead, rows);
}

std::string referencePage()
{
    std::string page = concat("# Reference\n\nThis page is the output of `alignscope-cli reference`.\n\n## Commands\n\n"
                              "The exit status is 0 when done, 1 for bad input or a failed operation, 2 for wrong "
                              "usage, and 3 if `compare --fail-if-different` finds a difference. A fit that a signal "
                              "stops gives 128 plus its number. Progress and warnings go to "
                              "standard error. Every command takes:\n",
                              tableHead, optionRows(commonOptions()));
    for (const Command &command : commands())
        page += commandSection(command);

    page += "\n## Methods\n\n| Name | What it does |\n|---|---|\n";
    for (const Method &method : methods())
        page += concat("| `", method.name, "` | ", method.summary, " |\n");

    page +=
        "\n## Stages and channels\n\nA flag sets its option wherever the recipe has it. To aim it at one stage and all "
        "that it holds, put the stage's label, its kind or its place (from 1) in front: `--anneal.rounds 30`, "
        "`--race.rounds 100`, `--5.rounds 30`. An aimed flag wins over a plain one. In a recipe file the name "
        "has no dashes in front. A method may set other defaults: `alignscope-cli recipe --method NAME` shows them.\n";
    for (const Description *description : allDescriptions()) {
        page += concat("\n### ", description->name, "\n\n", description->help, '\n',
                       description->options.empty() ? "" : tableHead, optionRows(description->options));
    }
    return page;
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
