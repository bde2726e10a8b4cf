#pragma once

#include "app/common/flags.h"

namespace CLI {
class App;
class Option;
} // namespace CLI

/// Declares flags to CLI11 from their descriptions.
namespace alignscope {

/// Parsing fills in `values`, which must outlive it. An option that is not given gets no entry there.
CLI::Option *declareFlag(CLI::App &app, const Argument &argument, ArgumentValues &values);
CLI::Option *declareFlag(CLI::App &app, const OptionSpec &spec, OptionValues &values);

/// A program that has no commands.
struct ProgramFlags
{
    std::string name;
    std::string summary;
    Arguments arguments;
    OptionSpecs options;
};

struct ParsedProgram
{
    ArgumentValues arguments;
    OptionValues options; ///< Only those that were given.
    std::string answer; ///< For --help and --version: print this, and do nothing else.
};

/// `words` lack the program's name. Throws OptionError for wrong usage.
ParsedProgram parseProgram(const ProgramFlags &program, const std::vector<std::string> &words);

} // namespace alignscope
