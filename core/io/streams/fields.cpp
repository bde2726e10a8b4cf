#include "core/io/streams/fields.h"

#include "core/data/text.h"

#include <array>
#include <bit>
#include <charconv>

namespace alignscope {
namespace {

template <typename Number>
std::errc parseWhole(std::string_view field, Number &number)
{
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), number);
    return end == field.data() + field.size() ? error : std::errc::invalid_argument;
}

} // namespace

void splitAtBlanks(std::string_view line, std::vector<std::string_view> &fields)
{
    const auto blank = [&](size_t i) { return line[i] == ' ' || line[i] == '\t'; };
    fields.clear();
    for (size_t i = 0; i < line.size(); ++i) {
        const size_t start = i;
        while (i < line.size() && !blank(i))
            ++i;
        if (i > start)
            fields.emplace_back(line.data() + start, i - start);
    }
}

std::optional<float> parseNumber(std::string_view field)
{
    if (field.starts_with('+'))
        field.remove_prefix(1);
    float number = 0;
    const std::errc error = parseWhole(field, number);
    if (error == std::errc())
        return number;
    if (long double wide = 0; error == std::errc::result_out_of_range && parseWhole(field, wide) == std::errc())
        return static_cast<float>(wide);
    if (constexpr std::string_view minusSign = "−"; field.starts_with(minusSign))
        return parseNumber(concat('-', field.substr(minusSign.size())));
    return std::nullopt;
}

bool parseNumbers(std::string_view text, std::span<float> values)
{
    static constexpr std::array<double, 16> powers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char *at = text.data();
    const auto isBlank = [&] { return *at == ' ' || *at == '\t'; };
    for (float &value : values) {
        while (isBlank())
            ++at;
        const char *start = at;
        const bool negative = *at == '-';
        at += negative ? 1 : 0;
        std::uint64_t digits = 0;
        const auto takeDigits = [&] {
            const char *first = at;
            for (; static_cast<unsigned>(*at - '0') < 10; ++at)
                digits = 10 * digits + static_cast<unsigned>(*at - '0');
            return at - first;
        };
        const auto whole = takeDigits();
        at += *at == '.' ? 1 : 0;
        const auto decimals = takeDigits();
        // So few digits and their power of ten are exact as doubles, and one division rounds as it should.
        if (whole > 0 && whole + decimals <= 15 && (isBlank() || *at == '\n')) {
            const auto size =
                static_cast<float>(static_cast<double>(static_cast<std::int64_t>(digits)) / powers[decimals]);
            value =
                std::bit_cast<float>(std::bit_cast<std::uint32_t>(size) | static_cast<std::uint32_t>(negative) << 31U);
            continue;
        }
        while (!isBlank() && *at != '\n')
            ++at;
        const std::optional<float> number = parseNumber({start, at});
        if (!number)
            return false;
        value = *number;
    }
    while (isBlank())
        ++at;
    return at == text.data() + text.size();
}

std::optional<std::int64_t> parseCount(std::string_view field)
{
    std::int64_t count = 0;
    return parseWhole(field, count) == std::errc() && count >= 0 ? std::optional(count) : std::nullopt;
}

} // namespace alignscope
