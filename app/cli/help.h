#pragma once

#include "app/cli/command.h"

/// What --help prints, and the pieces that the reference shares with it. All of it comes from the commands'
/// descriptions.
namespace alignscope::cli {

constexpr std::string_view exitStatusHelp =
    "0 when done, 1 for bad input or a failed operation, 2 for wrong usage, and 3 if `compare --fail-if-different` "
    "finds a difference. A `fit` or `join` that a signal stops gives 128 plus its number.";
constexpr std::string_view aimedFlagsHelp =
    "A flag sets its option in every stage that has it. To aim it at one, put that stage's label, kind or place in "
    "front, as in `--anneal.rounds 30`; that wins over a plain flag. `recipe --method NAME` shows a method's stages "
    "and its own defaults.";

/// One argument or option.
struct FlagHelp
{
    std::string name;
    std::string value; ///< What stands for it: "FILE", "N" or "a|b". Empty for a switch and for a positional argument.
    std::string help;
    std::string fallback = {}; ///< Empty if there is none, or if the help says what happens by default.
    std::string range = {}; ///< Of a number, or the choices where they are many.
    bool isForReading = false; ///< It is one of readingFlags(), perhaps for one side.

    /// "-o FILE".
    std::string usage() const;
};

std::vector<FlagHelp> flagsOf(const OptionSpecs &options);
/// Without the common options and those of stages.
std::vector<FlagHelp> flagsOf(const Command &command);
/// Those that say how a file of vectors is read.
std::vector<FlagHelp> readingFlags();

std::string firstSentence(const std::string &text);
/// "alignscope-cli fit SOURCE TARGET -o FILE".
std::string synopsis(const Command &command);

/// The commands, in their groups.
std::string overviewHelp();
/// One screen.
std::string shortHelp(const Command &command);
std::string fullHelp(const Command &command);

} // namespace alignscope::cli
