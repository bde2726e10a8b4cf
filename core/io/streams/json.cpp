#include "core/io/streams/json.h"

#include "core/data/error.h"
#include "core/data/text.h"
#include "core/io/streams/limits.h"

namespace alignscope {
namespace {

/// Reads the text once without keeping any of it, so that what is too large or too deep costs no memory.
class JsonLimitCheck : public nlohmann::json_sax<nlohmann::json>
{
public:
    explicit JsonLimitCheck(size_t mostKeys) : m_mostKeys(mostKeys) { }

    bool null() override { return count(); }

    bool boolean(bool) override { return count(); }

    bool number_integer(number_integer_t) override { return count(); }

    bool number_unsigned(number_unsigned_t) override { return count(); }

    bool number_float(number_float_t, const string_t &) override { return count(); }

    bool string(string_t &) override { return count(); }

    bool binary(binary_t &) override { return count(); }

    bool start_object(size_t) override { return enter(); }

    bool start_array(size_t) override { return enter(); }

    bool end_object() override { return leave(); }

    bool end_array() override { return leave(); }

    bool key(string_t &) override
    {
        if (++m_keys.back() > m_mostKeys)
            throw Error(
                concat("the JSON has an object of more than ", counted(static_cast<std::int64_t>(m_mostKeys), "key")));
        return true;
    }

    bool parse_error(size_t, const std::string &, const nlohmann::json::exception &error) override
    {
        const std::string_view message = error.what();
        throw Error("not valid JSON:" + displayText(message.substr(message.find(']') + 1, 200)));
    }

private:
    bool count()
    {
        if (++m_values > limits::jsonValues)
            throw Error(concat("the JSON has more than ", counted(limits::jsonValues, "value")));
        return true;
    }

    bool enter()
    {
        if (m_keys.size() == limits::jsonDepth)
            throw Error(concat("the JSON is nested more than ", limits::jsonDepth, " deep"));
        m_keys.push_back(0);
        return count();
    }

    bool leave()
    {
        m_keys.pop_back();
        return true;
    }

    size_t m_mostKeys;
    size_t m_values = 0;
    std::vector<size_t> m_keys; ///< Of each open object or list.
};

template <typename Value>
Value parsed(std::string_view text, size_t mostKeys)
{
    JsonLimitCheck check(mostKeys);
    nlohmann::json::sax_parse(text, &check, nlohmann::json::input_format_t::json, true, true);
    return Value::parse(text, nullptr, true, true);
}

} // namespace

Json parseJson(std::string_view text)
{
    // Keeping the order makes each key cost a search through those before it.
    return parsed<Json>(text, 2000);
}

nlohmann::json parseLargeJson(std::string_view text)
{
    return parsed<nlohmann::json>(text, limits::jsonValues);
}

std::string jsonText(const Json &value, int indent)
{
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

} // namespace alignscope
