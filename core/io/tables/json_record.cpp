// The only file that includes simdjson.

#include "core/io/tables/json_record.h"

#include "core/data/error.h"
#include "core/io/streams/fields.h"
#include "core/io/streams/limits.h"

#include <simdjson.h>

namespace alignscope {
namespace {

namespace ondemand = simdjson::ondemand;

static_assert(JsonRecordParser::padding >= simdjson::SIMDJSON_PADDING);

/// simdjson's raw text runs on to the next token.
std::string_view withoutTrailingBlanks(std::string_view text)
{
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

void addFields(ondemand::object object, const std::string &prefix, size_t depth, std::vector<JsonField> &fields);

void addList(ondemand::array list, char firstByte, std::string name, size_t depth, std::vector<JsonField> &fields)
{
    // An embedding service wraps its one answer in a list.
    if (firstByte == '{' && list.count_elements().value() == 1) {
        for (ondemand::value only : list)
            addFields(only.get_object(), name + '.', depth + 1, fields);
        return;
    }
    const std::string_view text = list.raw_json();
    const std::string_view raw = text.substr(0, text.rfind(']') + 1);
    const char first = raw[raw.find_first_not_of("[ \t")];
    const bool numbers = std::string_view("-0123456789NI").find(first) != std::string_view::npos
        && raw.find('[', raw.find(']')) == std::string_view::npos;
    fields.push_back({std::move(name), raw, {numbers ? "" : std::string(raw), Cell::Type::Literal}, numbers});
}

void addFields(ondemand::object object, const std::string &prefix, size_t depth, std::vector<JsonField> &fields)
{
    if (depth >= limits::jsonDepth || prefix.size() > 1000)
        throw Error("the JSON is nested more than 64 deep, or under keys of more than 1,000 bytes");
    for (ondemand::field field : object) {
        std::string name = prefix + std::string(field.unescaped_key().value());
        ondemand::value &value = field.value();
        const std::string_view token = value.raw_json_token();
        const std::string_view raw = withoutTrailingBlanks(token);
        if (raw == "{")
            addFields(value.get_object(), name + '.', depth + 1, fields);
        else if (raw == "[")
            addList(value.get_array(), *token.end(), std::move(name), depth, fields);
        else if (raw.starts_with('"'))
            fields.push_back({std::move(name), raw, {std::string(value.get_string().value()), Cell::Type::Text}});
        else if (raw == "null" || raw == "NaN" || raw == "Infinity" || raw == "-Infinity")
            fields.push_back({std::move(name), raw});
        else if (raw == "true" || raw == "false")
            fields.push_back({std::move(name), raw, {std::string(raw), Cell::Type::Literal}});
        else if (raw.find_first_not_of("-+.eE0123456789") == std::string_view::npos && parseNumber(raw))
            fields.push_back({std::move(name), raw, {std::string(raw), Cell::Type::Number}});
        else
            throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
    }
}

} // namespace

struct JsonRecordParser::Library
{
    ondemand::parser parser;
};

JsonRecordParser::JsonRecordParser() : m_library(std::make_unique<Library>()) { }

JsonRecordParser::~JsonRecordParser() = default;

std::vector<JsonField> JsonRecordParser::parse(std::string_view line)
{
    std::vector<JsonField> fields;
    try {
        ondemand::document document = m_library->parser.iterate(line.data(), line.size(), line.size() + padding);
        addFields(document.get_object(), "", 0, fields);
        if (document.current_location().error() == simdjson::SUCCESS)
            throw Error("not valid JSON Lines: the line goes on after its object");
    } catch (const simdjson::simdjson_error &error) {
        throw Error(std::string("not valid JSON Lines, which has one whole object a line: ") + error.what());
    }
    return fields;
}

} // namespace alignscope
