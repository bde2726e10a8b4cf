#include "core/data/languages.h"

#include "core/data/text.h"

#include <unicode/locid.h>

#include <map>
#include <set>

namespace alignscope {
namespace {

/// From folded names to the language's folded English name.
std::map<std::string, std::string> languageNames()
{
    std::map<std::string, std::string> names;
    for (const char *const *code = icu::Locale::getISOLanguages(); *code != nullptr; ++code) {
        if (std::string_view(*code).size() != 2)
            continue;
        const icu::Locale language(*code);
        const auto nameIn = [&](const icu::Locale &reader) {
            icu::UnicodeString name;
            std::string bytes;
            return foldCase(language.getDisplayLanguage(reader, name).toUTF8String(bytes));
        };
        const std::string english = nameIn(icu::Locale::getEnglish());
        names.emplace(english, english);
        names.emplace(nameIn(language), english);
        // ICU gives the code where it has no name.
        names.erase(*code);
    }
    return names;
}

} // namespace

bool nameTwoLanguages(std::string_view first, std::string_view second)
{
    static const std::map<std::string, std::string> names = languageNames();
    const auto one = names.find(foldCase(first));
    const auto other = names.find(foldCase(second));
    return one != names.end() && other != names.end() && one->second != other->second;
}

bool abbreviateTwoLanguages(std::string_view first, std::string_view second)
{
    static const std::set<std::string> codes{"ar", "bg", "ca", "cs", "da", "de", "el", "en", "es", "et", "fa",
                                             "fi", "fr", "he", "hi", "hr", "hu", "id", "it", "ja", "ko", "nl",
                                             "no", "pl", "pt", "ro", "ru", "sv", "th", "tr", "uk", "vi", "zh"};
    const std::string one = foldCase(first);
    const std::string other = foldCase(second);
    return one != other && codes.contains(one) && codes.contains(other);
}

} // namespace alignscope
