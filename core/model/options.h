#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace alignscope {

/// The value of an option that is to be chosen from the data. Users spell it "auto".
using Auto = std::monostate;
using OptionValue = std::variant<Auto, bool, std::int64_t, double, std::string>;
using OptionValues = std::map<std::string, OptionValue, std::less<>>;

/// The one description of an option. Flags, forms, recipe files, validation and the reference page come from it.
struct OptionSpec
{
    enum class Type { Switch, Integer, Real, Choice, Text };

    std::string name; ///< The flag and the key in a recipe. One name means one thing in every stage and channel.
    std::string label; ///< A few words for a form.
    Type type = Type::Real;
    OptionValue fallback; ///< The default. Only an option whose default is Auto accepts Auto.
    double minimum = 0;
    double maximum = 0;
    std::vector<std::string> choices;
    std::string help;
    bool advanced = true;

    static OptionSpec toggle(std::string name, std::string label, bool fallback, std::string help);
    static OptionSpec integer(std::string name, std::string label, std::optional<std::int64_t> fallback, double minimum,
                              double maximum, std::string help);
    static OptionSpec real(std::string name, std::string label, std::optional<double> fallback, double minimum,
                           double maximum, std::string help);
    /// The first choice is the default.
    static OptionSpec choice(std::string name, std::string label, std::vector<std::string> choices, std::string help);
    /// Such as a column's name. By default empty.
    static OptionSpec text(std::string name, std::string label, std::string help);

    /// The same option, shown without unfolding the advanced ones.
    OptionSpec basic() &&;

    bool allowsAuto() const { return std::holds_alternative<Auto>(fallback); }
    /// "a whole number from 1 to 100, or auto".
    std::string allowedText() const;

    /// The value in this option's own type. Text is parsed, as a flag gives it.
    /// Throws OptionError, naming the option and what it allows.
    OptionValue checked(const OptionValue &value) const;
};

using OptionSpecs = std::vector<OptionSpec>;

/// As a user would type it. Reals keep every digit that they need.
std::string optionText(const OptionValue &value);

const OptionSpec *findOption(const OptionSpecs &specs, std::string_view name);

/// A complete, valid set of values. Front ends read it by name, and algorithms get a struct: see settings.h.
class Options
{
public:
    /// Fills in the defaults. Throws OptionError for a wrong value or an unknown name; `owner` is for that message.
    Options(const OptionSpecs &specs, const OptionValues &given, std::string_view owner);

    const OptionValues &values() const { return m_values; }

    bool isAuto(std::string_view name) const { return std::holds_alternative<Auto>(value(name)); }
    bool isOn(std::string_view name) const { return std::get<bool>(value(name)); }
    std::int64_t integer(std::string_view name) const { return std::get<std::int64_t>(value(name)); }
    double real(std::string_view name) const { return std::get<double>(value(name)); }
    const std::string &choice(std::string_view name) const { return std::get<std::string>(value(name)); }

    std::int64_t integerOr(std::string_view name, std::int64_t automatic) const
    {
        return isAuto(name) ? automatic : integer(name);
    }
    double realOr(std::string_view name, double automatic) const { return isAuto(name) ? automatic : real(name); }

private:
    const OptionValue &value(std::string_view name) const { return m_values.at(std::string(name)); }

    OptionValues m_values;
};

/// What a kind of stage or channel is called, does and takes.
struct Description
{
    std::string name;
    std::string title;
    std::string help;
    OptionSpecs options;
};

[[noreturn]] void refuseUnknownKind(std::string_view noun, std::string_view name,
                                    const std::vector<std::string> &known);

/// The one of `types` whose description has that name. Otherwise throws an OptionError that lists them.
template <typename Type>
const Type &typeNamed(const std::vector<Type> &types, std::string_view name, std::string_view noun)
{
    std::vector<std::string> names;
    for (const Type &type : types) {
        if (type.description.name == name)
            return type;
        names.push_back(type.description.name);
    }
    refuseUnknownKind(noun, name, names);
}

} // namespace alignscope
