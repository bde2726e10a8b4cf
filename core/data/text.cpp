#include "core/data/text.h"

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <iomanip>

namespace alignscope {
namespace {

icu::UnicodeString toUnicode(std::string_view bytes)
{
    return icu::UnicodeString::fromUTF8({bytes.data(), static_cast<int32_t>(bytes.size())});
}

std::string toUtf8(const icu::UnicodeString &text)
{
    std::string bytes;
    return text.toUTF8String(bytes);
}

} // namespace

std::string join(const std::vector<std::string> &parts, std::string_view separator)
{
    std::string text;
    for (size_t i = 0; i < parts.size(); ++i)
        text.append(i > 0 ? separator : "").append(parts[i]);
    return text;
}

std::string counted(std::int64_t count, std::string_view noun)
{
    std::string digits = std::to_string(count);
    for (auto at = std::ssize(digits) - 3; at > 0; at -= 3)
        digits.insert(digits.begin() + at, ',');
    return concat(digits, ' ', noun, count == 1 ? "" : "s");
}

std::string durationText(double seconds)
{
    if (seconds < 9.95)
        return concat(std::fixed, std::setprecision(1), seconds, " s");
    const long whole = std::lround(seconds);
    return whole < 60 ? concat(whole, " s") : concat(whole / 60, " min ", whole % 60, " s");
}

std::string progressText(double fraction, double seconds)
{
    const std::string done = concat(static_cast<int>(100 * fraction), '%');
    return fraction < 0.01 ? done
                           : concat(done, ", about ", durationText(seconds * (1 - fraction) / fraction), " left");
}

std::string percentText(double fraction)
{
    return concat(std::fixed, std::setprecision(1), 100 * fraction, '%');
}

std::string wholePercent(double fraction)
{
    return concat(std::lround(100 * fraction), '%');
}

std::string_view trimmed(std::string_view text)
{
    while (!text.empty() && (text.front() == ' ' || text.front() == '\t'))
        text.remove_prefix(1);
    while (!text.empty() && (text.back() == ' ' || text.back() == '\t'))
        text.remove_suffix(1);
    return text;
}

std::string withLineBreaksEscaped(std::string text)
{
    for (size_t at = 0; (at = text.find_first_of("\n\r", at)) != std::string::npos;)
        text.replace(at, 1, text[at] == '\n' ? "\\n" : "\\r");
    return text;
}

bool isValidUtf8(std::string_view bytes)
{
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<int32_t>(bytes.size()), &status);
    return status != U_INVALID_CHAR_FOUND;
}

std::string displayText(std::string_view bytes)
{
    icu::UnicodeString text = toUnicode(bytes);
    for (int32_t i = 0; i < text.length(); ++i) {
        if (u_isISOControl(text[i]) != 0)
            text.setCharAt(i, u'\uFFFD');
    }
    return toUtf8(text);
}

std::string inQuotes(std::string_view bytes)
{
    constexpr size_t longest = 48;
    return concat('"', displayText(bytes.substr(0, longest)), bytes.size() > longest ? "…" : "", '"');
}

std::string quotedList(const std::vector<std::string> &names, size_t most)
{
    std::vector<std::string> listed;
    for (size_t i = 0; i < std::min(names.size(), most); ++i)
        listed.push_back(inQuotes(names[i]));
    return join(listed, ", ") + (names.size() > most ? ", …" : "");
}

std::string shellWord(std::string_view bytes)
{
    const auto harmless = [](unsigned char c) {
        return (c < 128 && std::isalnum(c) != 0)
            || std::string_view("_-+=./:,@").find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (!bytes.empty() && std::all_of(bytes.begin(), bytes.end(), harmless))
        return std::string(bytes);
    // Control characters and invalid bytes would not survive a clipboard or an editor.
    const bool printable = displayText(bytes) == bytes;
    std::string word = printable ? "'" : "\"$(printf '";
    for (const unsigned char c : bytes) {
        if (printable)
            word += c == '\'' ? "'\\''" : std::string(1, static_cast<char>(c));
        else
            word += concat('\\', c / 64, c / 8 % 8, c % 8);
    }
    return word + (printable ? "'" : "')\"");
}

std::string foldCase(std::string_view text)
{
    UErrorCode status = U_ZERO_ERROR;
    return toUtf8(icu::Normalizer2::getNFKCCasefoldInstance(status)->normalize(toUnicode(text), status));
}

std::string lowerCase(std::string_view text)
{
    return isValidUtf8(text) ? toUtf8(toUnicode(text).toLower(icu::Locale::getRoot())) : std::string(text);
}

std::optional<std::string> respelledId(std::string_view text)
{
    if (!text.ends_with(".0") && (text.size() < 5 || text.substr(text.size() - 4, 2) != "e+"))
        return std::nullopt;
    // A double holds every whole number up to here.
    constexpr double largestExact = 9e15;
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || number != std::round(number)
        || std::abs(number) > largestExact)
        return std::nullopt;
    return std::to_string(static_cast<std::int64_t>(number));
}

bool looksLikeWord(std::string_view text)
{
    const icu::UnicodeString word = toUnicode(text);
    int32_t capitals = 0;
    for (int32_t i = 0; i < word.length(); i = word.moveIndex32(i, 1)) {
        const UChar32 point = word.char32At(i);
        if ((U_GET_GC_MASK(point) & (U_GC_L_MASK | U_GC_M_MASK)) == 0 && point != '-' && point != '\'')
            return false;
        capitals += u_isupper(point);
    }
    return word.length() > 0 && capitals < 8;
}

} // namespace alignscope
