#include "core/io/fields.h"

#include "core/data/text.h"

#include <charconv>

namespace alignscope {
namespace {

template <typename Number>
std::errc parseWhole(std::string_view field, Number &number)
{
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), number);
    return end == field.data() + field.size() ? error : std::errc::invalid_argument;
}

/// If a quoted cell starts the text, takes it off, up to the separator after it.
std::optional<std::string> takeQuoted(std::string_view &text, char separator)
{
    const size_t open = text.find_first_not_of(' ');
    if (open == std::string_view::npos || text[open] != '"')
        return std::nullopt;
    std::string cell;
    for (size_t i = open + 1; i < text.size(); ++i) {
        if (text[i] != '"') {
            cell += text[i];
        } else if (text.substr(i, 2) == "\"\"") {
            cell += text[++i];
        } else {
            const size_t after = std::min(text.find_first_not_of(' ', i + 1), text.size());
            if (after < text.size() && text[after] != separator)
                break;
            text.remove_prefix(after);
            return cell;
        }
    }
    return std::nullopt;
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

std::vector<std::string> splitCells(std::string_view line, char separator)
{
    std::vector<std::string> cells;
    while (!line.empty()) {
        const std::optional<std::string> quoted = takeQuoted(line, separator);
        const size_t end = std::min(line.find(separator), line.size());
        cells.emplace_back(quoted ? trimmed(*quoted) : trimmed(line.substr(0, end)));
        line.remove_prefix(std::min(end + 1, line.size()));
    }
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    return cells;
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

std::optional<std::int64_t> parseCount(std::string_view field)
{
    std::int64_t count = 0;
    return parseWhole(field, count) == std::errc() && count >= 0 ? std::optional(count) : std::nullopt;
}

} // namespace alignscope
