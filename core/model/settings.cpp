#include "core/model/settings.h"

#include <algorithm>

namespace alignscope {
namespace {

template <typename Value, typename Member>
std::function<void(const OptionValue &)> assignerOf(Member &member)
{
    return [&member](const OptionValue &value) {
        const Value *held = std::get_if<Value>(&value);
        member = held != nullptr ? Member(*held) : Member();
    };
}

template <typename Number, typename Member>
OptionBinder::Binding numberBinding(Member &member, OptionBinder::Names names, OptionBinder::Range range,
                                    std::string help)
{
    const auto describe = [] {
        if constexpr (std::is_integral_v<Number>)
            return OptionSpec::integer;
        else
            return OptionSpec::real;
    }();
    return {
        describe(std::move(names.name), std::move(names.label), member, range.minimum, range.maximum, std::move(help)),
        assignerOf<Number>(member)};
}

} // namespace

OptionBinder::Binding &OptionBinder::toggle(bool &member, Names names, std::string help)
{
    m_bindings.push_back({OptionSpec::toggle(std::move(names.name), std::move(names.label), member, std::move(help)),
                          assignerOf<bool>(member)});
    return m_bindings.back();
}

OptionBinder::Binding &OptionBinder::number(Index &member, Names names, Range range, std::string help)
{
    return m_bindings.emplace_back(numberBinding<std::int64_t>(member, std::move(names), range, std::move(help)));
}

OptionBinder::Binding &OptionBinder::number(std::optional<Index> &member, Names names, Range range, std::string help)
{
    return m_bindings.emplace_back(numberBinding<std::int64_t>(member, std::move(names), range, std::move(help)));
}

OptionBinder::Binding &OptionBinder::number(double &member, Names names, Range range, std::string help)
{
    return m_bindings.emplace_back(numberBinding<double>(member, std::move(names), range, std::move(help)));
}

OptionBinder::Binding &OptionBinder::number(std::optional<double> &member, Names names, Range range, std::string help)
{
    return m_bindings.emplace_back(numberBinding<double>(member, std::move(names), range, std::move(help)));
}

OptionBinder::Binding &OptionBinder::text(std::string &member, Names names, std::string help)
{
    OptionSpec spec = OptionSpec::text(std::move(names.name), std::move(names.label), std::move(help));
    spec.fallback = member;
    m_bindings.push_back({std::move(spec), assignerOf<std::string>(member)});
    return m_bindings.back();
}

OptionBinder::Binding &OptionBinder::choice(std::string &member, Names names, std::vector<std::string> choices,
                                            std::string help)
{
    OptionSpec spec =
        OptionSpec::choice(std::move(names.name), std::move(names.label), std::move(choices), std::move(help));
    spec.fallback = member;
    m_bindings.push_back({std::move(spec), assignerOf<std::string>(member)});
    return m_bindings.back();
}

OptionBinder::Binding &OptionBinder::enumerator(size_t place, std::function<void(size_t)> assign, Names names,
                                                std::vector<std::string> choices, std::string help)
{
    OptionSpec spec = OptionSpec::choice(std::move(names.name), std::move(names.label), choices, std::move(help));
    spec.fallback = choices.at(place);
    m_bindings.push_back(
        {std::move(spec), [assign = std::move(assign), choices = std::move(choices)](const OptionValue &value) {
             assign(std::find(choices.begin(), choices.end(), std::get<std::string>(value)) - choices.begin());
         }});
    return m_bindings.back();
}

OptionSpecs OptionBinder::specs() const
{
    OptionSpecs all;
    for (const Binding &binding : m_bindings)
        all.push_back(binding.spec);
    return all;
}

void OptionBinder::assign(const Options &options) const
{
    for (const Binding &binding : m_bindings)
        binding.assign(options.values().at(binding.spec.name));
}

OptionValues OptionBinder::changesFrom(const OptionSpecs &defaults) const
{
    OptionValues changes;
    for (const Binding &binding : m_bindings) {
        if (binding.spec.fallback != findOption(defaults, binding.spec.name)->fallback)
            changes[binding.spec.name] = binding.spec.fallback;
    }
    return changes;
}

} // namespace alignscope
