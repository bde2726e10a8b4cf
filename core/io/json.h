#pragma once

#include <nlohmann/json.hpp>

namespace alignscope {

using Json = nlohmann::ordered_json;

/// Throws Error for text that is not JSON, naming the line, and for nesting too deep to be meant.
Json parseJson(std::string_view text);

/// Invalid bytes in strings become the replacement mark. A negative indent gives one line.
std::string jsonText(const Json &value, int indent = -1);

} // namespace alignscope
