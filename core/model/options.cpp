#include "core/model/options.h"

#include "core/data/error.h"
#include "core/data/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace alignscope {
namespace {

std::optional<double> asNumber(const OptionValue &value)
{
    if (const auto *integer = std::get_if<std::int64_t>(&value))
        return static_cast<double>(*integer);
    if (const auto *real = std::get_if<double>(&value))
        return *real;
    if (const auto *text = std::get_if<std::string>(&value)) {
        double number = 0;
        const char *end = text->data() + text->size();
        if (const auto parsed = std::from_chars(text->data(), end, number);
            parsed.ec == std::errc() && parsed.ptr == end)
            return number;
    }
    return std::nullopt;
}

template <typename Number>
OptionSpec numeric(OptionSpec::Type type, std::string name, std::string label, std::optional<Number> fallback,
                   double minimum, double maximum, std::string help)
{
    return {std::move(name), std::move(label), type, fallback ? OptionValue(*fallback) : Auto(),
            minimum,         maximum,          {},   std::move(help)};
}

} // namespace

OptionSpec OptionSpec::toggle(std::string name, std::string label, bool fallback, std::string help)
{
    return {std::move(name), std::move(label), Type::Switch, fallback, 0, 0, {}, std::move(help)};
}

OptionSpec OptionSpec::integer(std::string name, std::string label, std::optional<std::int64_t> fallback,
                               double minimum, double maximum, std::string help)
{
    return numeric(Type::Integer, std::move(name), std::move(label), fallback, minimum, maximum, std::move(help));
}

OptionSpec OptionSpec::real(std::string name, std::string label, std::optional<double> fallback, double minimum,
                            double maximum, std::string help)
{
    return numeric(Type::Real, std::move(name), std::move(label), fallback, minimum, maximum, std::move(help));
}

OptionSpec OptionSpec::choice(std::string name, std::string label, std::vector<std::string> choices, std::string help)
{
    OptionValue first = choices.front();
    return {std::move(name),    std::move(label), Type::Choice, std::move(first), 0, 0,
            std::move(choices), std::move(help)};
}

OptionSpec OptionSpec::text(std::string name, std::string label, std::string help)
{
    return {std::move(name), std::move(label), Type::Text, std::string(), 0, 0, {}, std::move(help)};
}

OptionSpec OptionSpec::basic() &&
{
    advanced = false;
    return std::move(*this);
}

std::string OptionSpec::allowedText() const
{
    const char *orAuto = allowsAuto() ? ", or auto" : "";
    switch (type) {
    case Type::Switch:
        return "true or false";
    case Type::Choice:
        return "one of " + join(choices, ", ");
    case Type::Text:
        return "a name";
    case Type::Integer:
        return concat("a whole number from ", std::llround(minimum), " to ", std::llround(maximum), orAuto);
    case Type::Real:
        break;
    }
    return concat("a number from ", minimum, " to ", maximum, orAuto);
}

OptionValue OptionSpec::checked(const OptionValue &value) const
{
    std::string text = optionText(value);
    if (type == Type::Text)
        return text;
    if (type == Type::Switch) {
        if (text == "true" || text == "false")
            return text == "true";
    } else if (type == Type::Choice) {
        if (std::find(choices.begin(), choices.end(), text) != choices.end())
            return text;
    } else if (text == "auto" && allowsAuto()) {
        return Auto();
    } else if (const auto number = asNumber(value); number && *number >= minimum && *number <= maximum) {
        if (type == Type::Real)
            return *number;
        if (*number == std::floor(*number))
            return static_cast<std::int64_t>(*number);
    }
    throw OptionError(concat(name, " must be ", allowedText(), ", not ", inQuotes(text)));
}

std::string optionText(const OptionValue &value)
{
    if (const auto *text = std::get_if<std::string>(&value))
        return *text;
    if (const auto *on = std::get_if<bool>(&value))
        return *on ? "true" : "false";
    if (const auto *integer = std::get_if<std::int64_t>(&value))
        return std::to_string(*integer);
    if (const auto *real = std::get_if<double>(&value)) {
        std::array<char, 32> digits{};
        return {digits.data(), std::to_chars(digits.begin(), digits.end(), *real, std::chars_format::general).ptr};
    }
    return "auto";
}

const OptionSpec *findOption(const OptionSpecs &specs, std::string_view name)
{
    const auto found = std::find_if(specs.begin(), specs.end(), [&](const auto &spec) { return spec.name == name; });
    return found == specs.end() ? nullptr : &*found;
}

void refuseUnknownKind(std::string_view noun, std::string_view name, const std::vector<std::string> &known)
{
    throw OptionError(concat("there is no ", noun, ' ', inQuotes(name), "; there are ", join(known, ", ")));
}

Options::Options(const OptionSpecs &specs, const OptionValues &given, std::string_view owner)
{
    std::vector<std::string> names;
    for (const OptionSpec &spec : specs) {
        m_values[spec.name] = spec.fallback;
        names.push_back(spec.name);
    }
    for (const auto &[name, value] : given) {
        const OptionSpec *spec = findOption(specs, name);
        if (spec == nullptr) {
            throw OptionError(concat(owner, " has no option ", inQuotes(name), "; it has ",
                                     names.empty() ? "none" : join(names, ", ")));
        }
        m_values[name] = spec->checked(value);
    }
}

} // namespace alignscope
