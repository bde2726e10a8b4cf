#include "app/common/flag_parser.h"

#include "app/common/version.h"
#include "core/data/error.h"
#include "core/data/text.h"

#include <CLI/CLI.hpp>

#include <sstream>

namespace alignscope {

CLI::Option *declareFlag(CLI::App &app, const Argument &argument, ArgumentValues &values)
{
    std::vector<std::string> &own = values[argument.name];
    if (argument.need == Argument::Need::AnyNumber && argument.isFlag()) {
        return app
            .add_option_function<std::string>(
                argument.name, [&own](const std::string &value) { own.push_back(value); }, argument.help)
            ->trigger_on_parse()
            ->type_name(argument.placeholder);
    }
    if (argument.need == Argument::Need::AnyNumber) {
        return app
            .add_option_function<std::vector<std::string>>(
                argument.name, [&own](const std::vector<std::string> &all) { own = all; }, argument.help)
            ->type_name("");
    }
    return app
        .add_option_function<std::string>(
            argument.name == "--output" ? "-o,--output" : argument.name,
            [&own](const std::string &value) { own = {value}; }, argument.help)
        ->required(argument.need == Argument::Need::Required)
        ->type_name(argument.isFlag() ? argument.placeholder : "");
}

CLI::Option *declareFlag(CLI::App &app, const OptionSpec &spec, OptionValues &values)
{
    const std::string flag = "--" + spec.name;
    if (spec.type == OptionSpec::Type::Switch) {
        return app.add_flag_function(
            std::get<bool>(spec.fallback) ? concat(flag, ",!--no-", spec.name) : flag,
            [&values, name = spec.name](std::int64_t count) { values[name] = count > 0; }, spec.help);
    }
    return app
        .add_option_function<std::string>(
            flag, [&values, spec](const std::string &text) { values[spec.name] = spec.checked(text); },
            spec.choices.size() > 8 ? concat(spec.help, " It is ", spec.allowedText(), '.') : spec.help)
        ->type_name(spec.type == OptionSpec::Type::Choice ? (spec.choices.size() > 8 ? "NAME" : join(spec.choices, "|"))
                        : spec.type == OptionSpec::Type::Text ? "NAME"
                                                              : "N")
        ->default_str(optionText(spec.fallback));
}

ParsedProgram parseProgram(const ProgramFlags &program, const std::vector<std::string> &words)
{
    ParsedProgram parsed;
    CLI::App app(program.summary, program.name);
    app.set_version_flag("--version", program.name + " " ALIGNSCOPE_VERSION);
    for (const Argument &argument : program.arguments)
        declareFlag(app, argument, parsed.arguments);
    for (const OptionSpec &spec : program.options)
        declareFlag(app, spec, parsed.options);
    try {
        // CLI11 takes the words from the back.
        app.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::Success &request) {
        std::ostringstream text;
        app.exit(request, text, text);
        parsed.answer = text.str();
    } catch (const CLI::ParseError &error) {
        throw OptionError(concat(error.what(), " (see --help)"));
    }
    return parsed;
}

} // namespace alignscope
