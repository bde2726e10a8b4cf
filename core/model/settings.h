#pragma once

#include "core/data/matrix.h"
#include "core/model/options.h"

#include <functional>

/// Typed settings. An algorithm reads a plain struct, whose member initialisers are the defaults. The struct's
/// `void describe(OptionBinder &)` ties each member to its OptionSpec, and the functions below convert between the
/// struct and the named values of flags, forms and files.
namespace alignscope {

class OptionBinder
{
public:
    struct Names
    {
        std::string name; ///< As in OptionSpec.
        std::string label;
    };
    struct Range
    {
        double minimum = 0;
        double maximum = 0;
    };
    struct Binding
    {
        OptionSpec spec; ///< Its fallback is the value that the member had when it was bound.
        std::function<void(const OptionValue &checked)> assign;

        /// Shows the option without unfolding the advanced ones.
        void basic() { spec.advanced = false; }
    };

    /// Each result is valid until the next call. An empty optional is the value "auto".
    Binding &toggle(bool &member, Names names, std::string help);
    Binding &number(Index &member, Names names, Range range, std::string help);
    Binding &number(std::optional<Index> &member, Names names, Range range, std::string help);
    Binding &number(double &member, Names names, Range range, std::string help);
    Binding &number(std::optional<double> &member, Names names, Range range, std::string help);
    Binding &text(std::string &member, Names names, std::string help);
    Binding &choice(std::string &member, Names names, std::vector<std::string> choices, std::string help);

    /// `choices` spells the enumerators, in their order.
    template <typename Enum>
    Binding &choice(Enum &member, Names names, std::vector<std::string> choices, std::string help)
    {
        return enumerator(
            static_cast<size_t>(member), [&member](size_t place) { member = static_cast<Enum>(place); },
            std::move(names), std::move(choices), std::move(help));
    }

    OptionSpecs specs() const;
    /// Sets each member from `options`, which may hold others too.
    void assign(const Options &options) const;
    /// The members' values that differ from those of `defaults`.
    OptionValues changesFrom(const OptionSpecs &defaults) const;

private:
    Binding &enumerator(size_t place, std::function<void(size_t)> assign, Names names, std::vector<std::string> choices,
                        std::string help);

    std::vector<Binding> m_bindings;
};

template <typename Settings>
OptionSpecs describeOptions(Settings defaults = {})
{
    OptionBinder binder;
    defaults.describe(binder);
    return binder.specs();
}

template <typename Settings>
Settings settingsFrom(const Options &options, Settings settings = {})
{
    OptionBinder binder;
    settings.describe(binder);
    binder.assign(options);
    return settings;
}

/// Those that are not the defaults.
template <typename Settings>
OptionValues optionValuesOf(Settings settings, const Settings &defaults = {})
{
    OptionBinder binder;
    settings.describe(binder);
    return binder.changesFrom(describeOptions(defaults));
}

} // namespace alignscope
