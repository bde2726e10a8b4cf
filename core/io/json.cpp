#include "core/io/json.h"

#include "core/data/error.h"
#include "core/data/text.h"

namespace alignscope {

Json parseJson(std::string_view text)
{
    const auto limitDepth = [](int depth, Json::parse_event_t, Json &) {
        if (depth > 64)
            throw Error("the JSON is nested more than 64 deep");
        return true;
    };
    try {
        return Json::parse(text, limitDepth, true, true);
    } catch (const Json::exception &error) {
        const std::string_view message = error.what();
        throw Error("not valid JSON:" + displayText(message.substr(message.find(']') + 1)));
    }
}

std::string jsonText(const Json &value, int indent)
{
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

} // namespace alignscope
