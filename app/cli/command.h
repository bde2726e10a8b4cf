#pragma once

#include "app/cli/console.h"
#include "app/common/flags.h"
#include "core/io/streams/json.h"
#include "core/model/options.h"

namespace alignscope::cli {

/// Whether the argument names a file to write.
inline bool isOutputFlag(std::string_view name)
{
    return name == "--output" || name == "--gradient" || name == "--csv" || name == "--figure" || name == "--save-modes"
        || name == "--aligned" || name == "--report";
}

/// A parsed and validated command line.
struct Invocation : GivenFlags
{
    OptionValues recipeOptions; ///< Only those that were given.
    Console &console;
    std::vector<std::string> words; ///< As they were typed, without the program's name.
};

/// What a command prints: one or the other.
struct Report
{
    Json json;
    std::string text;
    bool stopped = false; ///< It is of work that a signal cut short.
    bool raisesAlarm = false; ///< The work was done, and found what the user wanted to be told of by the exit status.
};

struct Command
{
    std::string name;
    std::string summary; ///< Its first sentence fits a line of the list of commands.
    std::vector<Argument> arguments;
    OptionSpecs options;
    std::function<Report(const Invocation &)> run;
    bool takesRecipeOptions = false;
    bool exitsBySignal = false; ///< If one stops it, the exit status is 128 plus its number, and not 1.
    std::vector<std::string> examples = {}; ///< Each without the program's and the command's name.
    std::vector<std::string> mainFlags = {}; ///< Those that --help shows. By default all that are the command's own.
};

/// Commands that --help lists together.
struct CommandGroup
{
    std::string title;
    std::vector<Command> commands;
};

Command compareCommand();
Command fitCommand();
Command joinCommand();
Command evalCommand();
Command applyCommand();
Command translateCommand();
Command dictionaryCommand();
Command transferCommand();
Command suggestCommand();
Command similarityCommand();
Command driftCommand();
Command unmatchedCommand();
Command layoutCommand();
Command importCommand();
Command exportCommand();
Command infoCommand();
Command mmdCommand();
Command landscapeCommand();
Command reproduceCommand();
Command sweepCommand();
Command recipeCommand();
Command referenceCommand();

std::vector<CommandGroup> commandGroups();
/// Those of all groups.
std::vector<Command> commands();

/// Those of every command.
const OptionSpecs &commonOptions();

/// Parses, runs and prints. Returns the exit status: 0 done, 1 bad input or a failed operation, 2 wrong usage,
/// 3 an alarm. `stopSignal` gives the number of the signal that asked for a stop.
int runCommandLine(int argc, const char *const *argv, const std::function<int()> &stopSignal);

} // namespace alignscope::cli
