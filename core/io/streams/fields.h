#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Cutting lines of text into fields and numbers.
namespace alignscope {

/// The runs between ASCII spaces and tabs. Reuses the vector's memory.
void splitAtBlanks(std::string_view line, std::vector<std::string_view> &fields);

/// The whole field as a number; "nan" and "inf" are numbers. One too large for a float is infinite.
std::optional<float> parseNumber(std::string_view field);
/// Whether the text is exactly so many numbers between blanks, as parseNumber() reads them, only quicker. A line break
/// must follow the text in memory.
bool parseNumbers(std::string_view text, std::span<float> values);

/// The whole field as a number without sign or fraction.
std::optional<std::int64_t> parseCount(std::string_view field);

} // namespace alignscope
