#pragma once

#include <string_view>

namespace alignscope {

/// Whether each is a language's name, in English or in that language, and the languages differ. Such as "English" and
/// "Español", but not "Spanish" and "Español".
bool nameTwoLanguages(std::string_view first, std::string_view second);

/// Whether they are the ISO 639-1 codes of two much used languages. Rarer codes, such as "is" and "my", are more often
/// words.
bool abbreviateTwoLanguages(std::string_view first, std::string_view second);

} // namespace alignscope
