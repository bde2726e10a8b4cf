#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

namespace alignscope {

using Json = nlohmann::ordered_json;

/// Throws Error for text that is not JSON, naming the line, and for nesting or a size beyond the limits.
Json parseJson(std::string_view text);
/// The same for objects with very many keys, whose order is lost.
nlohmann::json parseLargeJson(std::string_view text);

/// Invalid bytes in strings become the replacement mark. A negative indent gives one line.
std::string jsonText(const Json &value, int indent = -1);

} // namespace alignscope
