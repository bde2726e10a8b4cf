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
    // simdjson only counts brackets here, so a brace closes a list too.
    if (raw.empty())
        throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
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

/// Gives half of a surrogate pair, as is left where JavaScript or Python cut a text, the replacement mark's escape.
/// That is as long, so nothing moves. Returns whether there was one.
bool replaceLoneSurrogates(std::string &line)
{
    const auto isSurrogate = [&](size_t at, std::string_view secondDigits) {
        return at + 6 <= line.size() && line[at] == '\\' && line[at + 1] == 'u'
            && (line[at + 2] == 'd' || line[at + 2] == 'D')
            && secondDigits.find(line[at + 3]) != std::string_view::npos;
    };
    bool found = false;
    for (size_t at = 0; (at = line.find('\\', at)) != std::string::npos; at += 2) {
        if (isSurrogate(at, "89abAB") && isSurrogate(at + 6, "cdefCDEF")) {
            at += 6;
        } else if (isSurrogate(at, "89abcdefABCDEF")) {
            line.replace(at + 2, 4, "fffd");
            found = true;
        }
    }
    return found;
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
        std::string mended(line);
        if (!replaceLoneSurrogates(mended))
            throw Error(std::string("not valid JSON Lines, which has one whole object a line: ") + error.what());
        mended.append(padding, ' ');
        fields = parse({mended.data(), line.size()});
        for (JsonField &field : fields)
            field.raw = line.substr(field.raw.data() - mended.data(), field.raw.size());
    }
    return fields;
}

} // namespace alignscope
