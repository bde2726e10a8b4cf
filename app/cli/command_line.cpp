#include "app/cli/command.h"

#include "app/cli/help.h"
#include "app/common/flag_parser.h"
#include "app/common/version.h"
#include "core/align/recipes.h"
#include "core/compute/executor.h"
#include "core/data/error.h"
#include "core/data/text.h"

#include <CLI/CLI.hpp>

#include <span>
#include <sstream>

namespace alignscope::cli {
namespace {

enum ExitStatus { Done = 0, Failed = 1, WrongUsage = 2, Alarm = 3, PlusSignal = 128 };

/// What CLI11 fills in for one command.
struct ParsedFlags
{
    ArgumentValues arguments;
    OptionValues options;
    OptionValues recipeOptions;
};

void declare(CLI::App &app, const Command &command, ParsedFlags &given)
{
    for (const Argument &argument : command.arguments)
        declareFlag(app, argument, given.arguments);
    for (const OptionSpec &spec : command.options)
        declareFlag(app, spec, given.options);
    if (!command.takesRecipeOptions)
        return;
    for (const Description *description : allDescriptions()) {
        for (const OptionSpec &spec : description->options) {
            if (app.get_option_no_throw("--" + spec.name) == nullptr)
                declareFlag(app, spec, given.recipeOptions);
        }
    }
}

/// Flags such as --anneal.rounds are too many to list, so those that the command line holds are declared.
void declareAimedFlags(CLI::App &app, std::span<const char *const> words, OptionValues &values)
{
    for (const std::string_view word : words) {
        const std::string flag(word.substr(0, word.find('=')));
        if (!flag.starts_with("--") || flag.find('.') == std::string::npos
            || !CLI::detail::valid_name_string(flag.substr(2)) || flag.find(',') != std::string::npos
            || app.get_option_no_throw(flag) != nullptr)
            continue;
        if (const OptionSpec *option = findRecipeOption(flag.substr(2))) {
            OptionSpec aimed = *option;
            aimed.name = flag.substr(2);
            declareFlag(app, aimed, values);
        }
    }
}

Report run(const Command &command, ParsedFlags given, std::vector<std::string> words)
{
    const Options options(command.options, given.options, command.name);
    Executor executor(static_cast<int>(options.integerOr("threads", 0)));
    const WorkScope scope(&executor, WorkScope::current().stopToken());
    Console console(options.isOn("quiet"));
    // A report must not land among the data.
    const bool dataOnStandardOutput = std::any_of(given.arguments.begin(), given.arguments.end(), [](const auto &one) {
        return isOutputFlag(one.first) && !one.second.empty() && leadsToStandardOutput(one.second.back());
    });
    Report report =
        command.run({{std::move(given.arguments), options}, std::move(given.recipeOptions), console, std::move(words)});
    console.clearProgress();
    report.json["warnings"] = console.warnings();
    const std::string text = options.isOn("json") ? jsonText(report.json) + '\n' : report.text;
    if (!dataOnStandardOutput)
        printResult(text);
    else if (options.isOn("json") || !options.isOn("quiet"))
        printMessage(text);
    return report;
}

int fail(int status, std::string_view message)
{
    printMessage(concat("error: ", displayText(message), '\n'));
    return status;
}

int printHelp(std::string_view text)
{
    try {
        printResult(text);
        return Done;
    } catch (const ReaderGone &) {
        return Failed;
    } catch (const std::exception &error) {
        return fail(Failed, error.what());
    }
}

} // namespace

std::vector<CommandGroup> commandGroups()
{
    return {
        {"Three questions", {compareCommand(), fitCommand(), joinCommand()}},
        {"Use a map", {applyCommand(), translateCommand(), dictionaryCommand(), transferCommand()}},
        {"Study a map", {evalCommand(), similarityCommand(), driftCommand(), unmatchedCommand(), layoutCommand()}},
        {"Prepare and convert", {infoCommand(), suggestCommand(), importCommand(), exportCommand()}},
        {"Experiment",
         {mmdCommand(), landscapeCommand(), recipeCommand(), sweepCommand(), reproduceCommand(), referenceCommand()}}};
}

std::vector<Command> commands()
{
    std::vector<Command> all;
    for (CommandGroup &group : commandGroups())
        std::ranges::move(group.commands, std::back_inserter(all));
    return all;
}

const OptionSpecs &commonOptions()
{
    static const OptionSpecs options{OptionSpec::toggle("json", {}, false, "Print the result as one JSON object."),
                                     OptionSpec::toggle("quiet", {}, false, "Print no progress and no warnings."),
                                     threadsOption()};
    return options;
}

int runCommandLine(int argc, const char *const *argv, const std::function<int()> &stopSignal)
{
    CLI::App app("", "alignscope-cli");
    app.set_help_all_flag("--help-all");
    app.formatter_fn([](const CLI::App *, const std::string &, CLI::AppFormatMode) { return overviewHelp(); });
    app.set_version_flag("--version", "alignscope-cli " ALIGNSCOPE_VERSION);
    app.require_subcommand(0, 1);
    std::vector<Command> all = commands();
    std::vector<ParsedFlags> given(all.size());
    for (size_t i = 0; i < all.size(); ++i) {
        CLI::App &command = *app.add_subcommand(all[i].name);
        command.formatter_fn([described = all[i]](const CLI::App *, const std::string &, CLI::AppFormatMode mode) {
            return mode == CLI::AppFormatMode::All ? fullHelp(described) : shortHelp(described);
        });
        all[i].options.insert(all[i].options.end(), commonOptions().begin(), commonOptions().end());
        declare(command, all[i], given[i]);
        if (all[i].takesRecipeOptions)
            declareAimedFlags(command, {argv, argv + argc}, given[i].recipeOptions);
    }

    bool exitsBySignal = false;
    try {
        app.parse(argc, argv);
        for (size_t i = 0; i < all.size(); ++i) {
            if (app.got_subcommand(all[i].name)) {
                exitsBySignal = all[i].exitsBySignal;
                const Report report = run(all[i], std::move(given[i]), {argv + 1, argv + argc});
                return report.stopped ? PlusSignal + stopSignal() : report.raisesAlarm ? Alarm : Done;
            }
        }
        printMessage(app.help());
        return WrongUsage;
    } catch (const CLI::Success &request) {
        std::ostringstream text;
        app.exit(request, text, text);
        return printHelp(text.str());
    } catch (const CLI::ParseError &error) {
        return fail(WrongUsage, concat(error.what(), " (see --help)"));
    } catch (const OptionError &error) {
        return fail(WrongUsage, error.what());
    } catch (const ReaderGone &) {
        return Failed;
    } catch (const Cancelled &stop) {
        return fail(exitsBySignal ? PlusSignal + stopSignal() : Failed, stop.what());
    } catch (const std::bad_alloc &) {
        return fail(Failed, "out of memory: try --max-rows");
    } catch (const std::exception &error) {
        return fail(Failed, error.what());
    }
}

} // namespace alignscope::cli
