#include "app/cli/shell_help.h"

#include "app/cli/help.h"
#include "core/align/methods.h"
#include "core/align/recipes.h"
#include "core/data/text.h"
#include "core/papers/experiments.h"

#include <unicode/unistr.h>

#include <iomanip>
#include <set>

namespace alignscope::cli {
namespace {

std::string roff(std::string_view text)
{
    const auto points = icu::UnicodeString::fromUTF8({text.data(), static_cast<int32_t>(text.size())});
    std::string out = "\\&";
    for (int32_t i = 0; i < points.length(); ++i) {
        const char16_t point = points[i];
        out += point == '-' ? "\\-"
            : point == '`'  ? ""
            : point < 128 ? std::string(1, static_cast<char>(point))
                          : concat("\\[u", std::hex, std::uppercase, std::setfill('0'), std::setw(4), int{point}, ']');
    }
    return out;
}

std::string item(std::string_view name, std::string_view text)
{
    return concat(".TP\n\\fB", roff(name), "\\fR\n", roff(text), '\n');
}

std::string items(const OptionSpecs &specs)
{
    std::string text;
    for (const OptionSpec &spec : specs)
        text += item("--" + spec.name,
                     spec.type == OptionSpec::Type::Switch ? spec.help
                                                           : concat(spec.help, " It is ", spec.allowedText(),
                                                                    "; default ", optionText(spec.fallback), '.'));
    return text;
}

OptionSpecs allOptionsOf(const Command &command)
{
    OptionSpecs specs = command.options;
    specs.insert(specs.end(), commonOptions().begin(), commonOptions().end());
    for (const Description *description :
         command.takesRecipeOptions ? allDescriptions() : std::vector<const Description *>())
        specs.insert(specs.end(), description->options.begin(), description->options.end());
    return specs;
}

} // namespace

std::string manPage()
{
    std::string page = concat(".TH ALIGNSCOPE\\-CLI 1 \"\" Alignscope\n.SH NAME\nalignscope\\-cli \\- compare, map and "
                              "join embedding spaces\n"
                              ".SH SYNOPSIS\n.B alignscope\\-cli\n.I COMMAND\n[\\fIARGUMENT\\fR...]\n.SH "
                              "DESCRIPTION\nProgress and warnings go to standard error. Every command takes:\n",
                              items(commonOptions()), ".SH COMMANDS\n");
    for (const Command &command : commands()) {
        page += concat(".SS ", roff(synopsis(command)), '\n', roff(command.summary), '\n');
        for (const Argument &argument : command.arguments)
            page += item(argument.isFlag() ? concat(argument.name, ' ', argument.placeholder) : argument.name,
                         argument.help);
        page += items(command.options);
    }
    page += ".SH METHODS\n";
    for (const Method &method : methods())
        page += item(method.name, method.summary);
    page += ".SH STAGES AND CHANNELS\nfit and recipe take their options as flags.\n";
    for (const Description *description : allDescriptions())
        page +=
            concat(".SS ", roff(description->name), '\n', roff(description->help), '\n', items(description->options));
    return concat(page, ".SH EXIT STATUS\n", roff(exitStatusHelp), "\n.SH SEE ALSO\n.BR alignscope (1)\n");
}

std::string bashCompletions()
{
    std::vector<std::string> names;
    std::string choices = concat("    reproduce:reproduce) words='", join(experimentOption().choices, " "), "' ;;\n");
    std::string flags;
    for (const Command &command : commands()) {
        names.push_back(command.name);
        std::set<std::string> own{"--help", "--help-all"};
        for (const Argument &argument : command.arguments) {
            if (argument.isFlag())
                own.insert(argument.name);
        }
        for (const OptionSpec &spec : allOptionsOf(command)) {
            if (own.insert("--" + spec.name).second && !spec.choices.empty())
                choices +=
                    concat("    ", command.name, ":--", spec.name, ") words='", join(spec.choices, " "), "' ;;\n");
        }
        flags += concat("    ", command.name, ":-*) words='", join({own.begin(), own.end()}, " "), "' ;;\n");
    }
    return concat("_alignscope_cli() {\n    local words=\n    case ${COMP_WORDS[1]}:$3 in\n", choices,
                  "    esac\n    case ${COMP_WORDS[1]}:$2 in\n", flags,
                  "    esac\n    [[ $COMP_CWORD == 1 ]] && words='", join(names, " "),
                  "'\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\ncomplete -o default -F "
                  "_alignscope_cli alignscope-cli\n");
}

} // namespace alignscope::cli
