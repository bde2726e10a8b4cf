#pragma once

#include <cstdint>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace alignscope {

/// The arguments as one string, each as a stream prints it.
template <typename... Parts>
std::string concat(const Parts &...parts)
{
    std::ostringstream text;
    (text << ... << parts);
    return text.str();
}

std::string join(const std::vector<std::string> &parts, std::string_view separator);

/// "1 row", "12,000 rows".
std::string counted(std::int64_t count, std::string_view noun);
/// "0.4 s", "12 s", "3 min 20 s".
std::string durationText(double seconds);
/// "40%, about 12 s left", for work that has taken `seconds` so far.
std::string progressText(double fraction, double seconds);
/// 0.4567 as "45.7%".
std::string percentText(double fraction);
/// 0.4567 as "46%".
std::string wholePercent(double fraction);

/// Without the ASCII spaces and tabs at either end. Other white space can be part of a label.
std::string_view trimmed(std::string_view text);

/// With the two characters \n or \r for each line break, for files that have one label a line.
std::string withLineBreaksEscaped(std::string text);

bool isValidUtf8(std::string_view bytes);
/// Valid UTF-8 that is safe to print: invalid bytes and control characters become the replacement mark.
std::string displayText(std::string_view bytes);
/// displayText() in quotation marks, shortened if it is long. For labels and values in messages.
std::string inQuotes(std::string_view bytes);
/// Up to `most` of the names in quotes, between commas.
std::string quotedList(const std::vector<std::string> &names, size_t most = 12);
/// The bytes as one word of a POSIX shell, in which nothing is expanded.
std::string shellWord(std::string_view bytes);

/// A key under which spellings that differ only in case or in Unicode composition are equal.
std::string foldCase(std::string_view text);
/// By Unicode's rules. Invalid UTF-8 comes back as it is.
std::string lowerCase(std::string_view text);

/// The digits of an id that a program wrote as a real number: 100000 for R's 1e+05, and 7 for pandas's 7.0. Nothing for
/// any other text.
std::optional<std::string> respelledId(std::string_view text);

/// Letters, perhaps with hyphens or apostrophes, and not a long run of capitals such as a DNA barcode.
bool looksLikeWord(std::string_view text);

} // namespace alignscope
