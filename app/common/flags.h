#pragma once

#include "core/data/side.h"
#include "core/io/vectors/read_options.h"
#include "core/model/options.h"

/// Flags as plain values, and the descriptions of those that both programs take.
namespace alignscope {

/// A file name or other free text on the command line. Numbers, choices and switches are OptionSpecs.
struct Argument
{
    enum class Need { Optional, Required, AnyNumber };

    std::string name; ///< "SOURCE" for a positional one, or "--pairs".
    std::string help;
    Need need = Need::Optional;
    std::string placeholder = "FILE";

    bool isFlag() const { return name.starts_with('-'); }
};

using Arguments = std::vector<Argument>;
/// What was typed for each declared argument, by its name.
using ArgumentValues = std::map<std::string, std::vector<std::string>>;

/// Parsed and validated flags.
struct GivenFlags
{
    ArgumentValues arguments;
    Options options;

    bool has(const std::string &name) const { return !arguments.at(name).empty(); }
    /// Empty if it was not given.
    std::string text(const std::string &name) const { return has(name) ? arguments.at(name).back() : std::string(); }
};

/// --label-column and --vector-column, or with a side --source-label-column and its like. The help speaks of `file`.
Arguments columnFlags(const std::string &file, std::optional<Side> side);
/// All flags of FileChoices: those two, --labels, --metadata and --tensor.
Arguments fileChoiceFlags(const std::string &file, std::optional<Side> side);
Argument encodingFlag();
/// --pairs, --test and --recipe.
Arguments runFileFlags();

OptionSpec maxRowsOption();
/// --lower-case and --raw-tokens.
OptionSpecs labelRuleOptions();
OptionSpec threadsOption();

/// From whichever of these flags were declared. That side's own flags come before those without a side.
ReadOptions readOptions(const GivenFlags &given, std::optional<Side> side = {});

} // namespace alignscope
