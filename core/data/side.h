#pragma once

#include <array>
#include <string_view>

namespace alignscope {

/// Which of the two embedding spaces something belongs to. A map runs from the source to the target.
enum class Side { Source, Target };

inline constexpr std::array bothSides{Side::Source, Side::Target};

constexpr Side other(Side side)
{
    return side == Side::Source ? Side::Target : Side::Source;
}

/// "source" or "target", as files, flags and messages spell it.
constexpr std::string_view sideName(Side side)
{
    return side == Side::Source ? "source" : "target";
}

/// One value for each side.
template <typename Value>
struct BySide
{
    Value source = {};
    Value target = {};

    constexpr Value &operator[](Side side) { return side == Side::Source ? source : target; }
    constexpr const Value &operator[](Side side) const { return side == Side::Source ? source : target; }

    bool operator==(const BySide &) const = default;
};

} // namespace alignscope
