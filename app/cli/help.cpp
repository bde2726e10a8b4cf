#include "app/cli/help.h"

#include "core/align/recipes.h"
#include "core/data/text.h"

#include <algorithm>
#include <utility>

namespace alignscope::cli {
namespace {

constexpr size_t screenWidth = 80;
constexpr size_t flagWidth = 22;

/// The text goes on after `start`, and its further lines begin in that column.
std::string wrapped(std::string start, const std::string &text, size_t column)
{
    std::string lines;
    if (column > 0 && start.size() >= column)
        lines = std::exchange(start, {}) + '\n';
    start.resize(column, ' ');
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        std::erase(word, '`');
        if (start.size() > column && start.size() + 1 + word.size() > screenWidth)
            lines += std::exchange(start, std::string(column, ' ')) + '\n';
        start += (start.size() > column ? " " : "") + word;
    }
    return lines + start + '\n';
}

FlagHelp flagOf(const Argument &argument)
{
    return {argument.name, argument.isFlag() ? argument.placeholder : "", argument.help};
}

std::string inFull(const std::string &title, const std::vector<FlagHelp> &flags)
{
    std::string text = '\n' + wrapped({}, title, 0);
    for (const FlagHelp &flag : flags)
        text += wrapped("  " + flag.usage(),
                        concat(flag.help, flag.range.empty() ? "" : " It is " + flag.range + '.',
                               flag.fallback.empty() ? "" : " [" + flag.fallback + ']'),
                        flagWidth);
    return text;
}

std::string headOf(const Command &command)
{
    std::string text = concat("Usage: ", synopsis(command), " [FLAGS]\n", wrapped({}, command.summary, 0));
    for (const std::string &example : command.examples)
        text += concat(&example == command.examples.data() ? "\n" : "", "  alignscope-cli ", command.name, ' ', example,
                       '\n');
    return text;
}

} // namespace

std::string FlagHelp::usage() const
{
    return concat(name == "--output" ? "-o" : name, value.empty() ? "" : " ", value);
}

std::vector<FlagHelp> flagsOf(const OptionSpecs &options)
{
    using Type = OptionSpec::Type;
    constexpr size_t mostChoicesInLine = 8;
    std::vector<FlagHelp> flags;
    for (const OptionSpec &spec : options) {
        FlagHelp &flag = flags.emplace_back(FlagHelp{"--" + spec.name, {}, spec.help});
        if (spec.type == Type::Switch) {
            flag.fallback = std::get<bool>(spec.fallback) ? "on, unless --no-" + spec.name : "";
            continue;
        }
        const bool listsChoices = spec.type == Type::Choice && spec.choices.size() <= mostChoicesInLine;
        flag.value = listsChoices                                  ? join(spec.choices, "|")
            : spec.type == Type::Choice || spec.type == Type::Text ? "NAME"
                                                                   : "N";
        flag.fallback = spec.allowsAuto() ? "" : optionText(spec.fallback);
        flag.range = listsChoices || spec.type == Type::Text ? "" : spec.allowedText();
    }
    return flags;
}

std::vector<FlagHelp> readingFlags()
{
    std::vector<FlagHelp> flags;
    std::ranges::transform(fileChoiceFlags("the file", {}), std::back_inserter(flags), flagOf);
    flags.push_back(flagOf(encodingFlag()));
    OptionSpecs options = labelRuleOptions();
    options.insert(options.begin(), maxRowsOption());
    std::ranges::copy(flagsOf(options), std::back_inserter(flags));
    return flags;
}

std::vector<FlagHelp> flagsOf(const Command &command)
{
    std::vector<FlagHelp> flags;
    std::ranges::transform(command.arguments, std::back_inserter(flags), flagOf);
    std::ranges::copy(flagsOf(command.options), std::back_inserter(flags));
    const std::vector<FlagHelp> reading = readingFlags();
    for (FlagHelp &flag : flags) {
        flag.isForReading = std::ranges::any_of(reading, [&](const FlagHelp &one) {
            return flag.name == one.name || flag.name == "--source" + one.name.substr(1)
                || flag.name == "--target" + one.name.substr(1);
        });
    }
    return flags;
}

std::string firstSentence(const std::string &text)
{
    for (size_t end = text.find_first_of(".?"); end != std::string::npos; end = text.find_first_of(".?", end + 1)) {
        if (text.compare(end + 1, 1, " ") == 0 && !text.substr(0, end).ends_with("et al"))
            return text.substr(0, end + 1);
    }
    return text;
}

std::string synopsis(const Command &command)
{
    std::string positional;
    std::string required;
    for (const Argument &argument : command.arguments) {
        const std::string name = argument.name == "--output" ? "-o" : argument.name;
        if (!argument.isFlag())
            positional += argument.need == Argument::Need::Required
                ? ' ' + name
                : concat(" [", name, argument.need == Argument::Need::AnyNumber ? "...]" : "]");
        else if (argument.need == Argument::Need::Required)
            required += concat(' ', name, ' ', argument.placeholder);
    }
    return concat("alignscope-cli ", command.name, positional, required);
}

std::string overviewHelp()
{
    constexpr size_t nameWidth = 14;
    std::string text =
        "Usage: alignscope-cli COMMAND [FLAGS]\nBrings embedding spaces together, from a few pairs or none.\n";
    for (const CommandGroup &group : commandGroups()) {
        text += concat('\n', group.title, '\n');
        for (const Command &command : group.commands)
            text += wrapped("  " + command.name, firstSentence(command.summary), nameWidth);
    }
    return text + "\nCOMMAND --help gives its main flags, and --help-all the rest. See --version too.\n";
}

std::string shortHelp(const Command &command)
{
    std::vector<FlagHelp> flags = flagsOf(command);
    const auto placeOf = [&](const FlagHelp &flag) { return std::ranges::find(command.mainFlags, flag.name); };
    std::erase_if(flags, [&](const FlagHelp &flag) {
        return command.mainFlags.empty() ? flag.isForReading : placeOf(flag) == command.mainFlags.end();
    });
    std::ranges::stable_sort(flags, {}, placeOf);
    std::string text = headOf(command) + '\n';
    for (const FlagHelp &flag : flags)
        text += wrapped("  " + flag.usage(), firstSentence(flag.help), flagWidth);
    return text + "\n--json prints the result as JSON. --help-all has every flag.\n";
}

std::string fullHelp(const Command &command)
{
    std::vector<FlagHelp> own;
    std::vector<FlagHelp> reading;
    std::ranges::partition_copy(flagsOf(command), std::back_inserter(reading), std::back_inserter(own),
                                &FlagHelp::isForReading);
    std::string text = headOf(command) + (own.empty() ? "" : inFull("Its own", own))
        + (reading.empty() ? "" : inFull("Reading", reading)) + inFull("Of every command", flagsOf(commonOptions()));
    if (!command.takesRecipeOptions)
        return text;
    text += '\n' + wrapped({}, std::string(aimedFlagsHelp), 0);
    for (const Description *description : allDescriptions())
        text += inFull(concat(description->name, ": ", description->help), flagsOf(description->options));
    return text;
}

} // namespace alignscope::cli
